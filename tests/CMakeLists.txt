# tests/LAYER/NAME_test.c is a cmocka program; the other C files of that folder are linked into it.
# tests/FOLDER/NAME_test.sh or .py is a script that drives the program named by $TTF; status 77 means skipped.
# Both run from the repository's root.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB fixture_sources CONFIGURE_DEPENDS fixture/*.c)
add_library(fixture STATIC ${fixture_sources})
target_link_libraries(fixture PUBLIC template PkgConfig::CMOCKA)

foreach(layer IN LISTS TTF_LAYERS)
  file(GLOB programs CONFIGURE_DEPENDS ${layer}/*_test.c)
  file(GLOB shared CONFIGURE_DEPENDS ${layer}/*.c)
  list(FILTER shared EXCLUDE REGEX "_test\\.c$")
  set(libraries fixture ${layer})
  if(shared)
    add_library(${layer}_fixture STATIC ${shared})
    target_link_libraries(${layer}_fixture PUBLIC ${libraries})
    set(libraries ${layer}_fixture)
  endif()
  foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    add_executable(${layer}_${name} ${program})
    target_link_libraries(${layer}_${name} PRIVATE ${libraries})
    add_test(NAME ${layer}/${name} COMMAND ${layer}_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${layer}/${name} PROPERTIES TIMEOUT 300)
  endforeach()
endforeach()

add_subdirectory(fuzz)

# Compiles all the headers of some folders as one unit. The build then fails if two of them give a name two meanings.
function(add_headers_together target)
  set(includes "")
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${folder}/*.h)
    list(FILTER headers EXCLUDE REGEX "/data/")
    foreach(header IN LISTS headers)
      string(APPEND includes "#include \"${header}\"\n")
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT ${target}.c CONTENT "${includes}")
  add_library(${target} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${target}.c)
endfunction()

add_headers_together(layer_headers ${TTF_LAYERS})
target_link_libraries(layer_headers PRIVATE cli)
if(TARGET ttf-extract)
  add_headers_together(extract_headers support extract)
  target_include_directories(extract_headers SYSTEM PRIVATE $<TARGET_PROPERTY:ttf-extract,INCLUDE_DIRECTORIES>)
endif()

# The tests build these with their adapters. Here they meet the project's warnings and its linter.
add_library(implementations OBJECT ../casestudies/satellite/satellite.c ../casestudies/scheduler/scheduler.c)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.sh */*_test.py)
if(TTF_SANITIZE)
  # It makes a build of its own, which has no sanitizer.
  list(REMOVE_ITEM scripts packaging/install_test.sh)
endif()
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "\\.(sh|py)$" "" name ${script})
  set(interpreter bash)
  if(script MATCHES "\\.py$")
    set(interpreter python3 -B)
  endif()
  add_test(NAME ${name} COMMAND ${interpreter} tests/${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77 ENVIRONMENT TTF=${PROJECT_BINARY_DIR}/ttf)
endforeach()
