// The median of three numbers does not depend on their order:
//
//     ttf prove casestudies/c/median.c --function median --relation 'median(x, y, z) = median(x, z, y)'
//     ttf prove casestudies/c/median.c --function median --relation 'median(x, y, z) = median(y, x, z)'

int median(int u, int v, int w) {
    int middle = w;
    if (v < w) {
        if (u < v) {
            middle = v;
        } else if (u < w) {
            middle = u;
        }
    } else if (u > v) {
        middle = v;
    } else if (u > w) {
        middle = u;
    }
    return middle;
}

// It lacks the branch for u < w, so neither relation holds.
int faulty_median(int u, int v, int w) {
    int middle = w;
    if (v < w) {
        if (u < v) {
            middle = v;
        }
    } else if (u > v) {
        middle = v;
    } else if (u > w) {
        middle = u;
    }
    return middle;
}
