# cmake -DINPUT=FILE -DOUTPUT=FILE.c -DSYMBOL=NAME -P EmbedFile.cmake
# Writes a text file as a C string.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
file(WRITE ${OUTPUT} "const char ${SYMBOL}[] = {${bytes} 0};\n")
