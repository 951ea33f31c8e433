// The distance between two numbers. Of the four paths through its two ifs, one is infeasible.
int difference(int x, int y) {
    int d = 0;
    if (x > y) {
        d = x - y;
    }
    if (y > x) {
        d = y - x;
    }
    return d;
}
