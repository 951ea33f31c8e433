// The fees of admission.c, computed as the least of the rates that apply.
#include <stdbool.h>

enum day { mon, tue, wed, thu, fri, sat, sun };

static int lowered(int percent, bool applies, int rate) {
    return applies && rate < percent ? rate : percent;
}

int fee(int years, bool is_woman, bool is_resident, bool is_memorial_day, int month, enum day day, int hour) {
    (void)month;
    int percent = years > 59 ? 60 : years > 12 ? 100 : years > 3 ? 40 : 0;
    percent = lowered(percent, day == wed, 90);
    percent = lowered(percent, is_memorial_day, 80);
    percent = lowered(percent, hour > 14, 70);
    percent = lowered(percent, is_woman && years > 49, 65);
    return lowered(percent, is_resident, 50);
}
