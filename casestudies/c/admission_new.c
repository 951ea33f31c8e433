// admission.c after three edits: women get their discount from 55 instead of 50, memorial day has none, and January
// and February cost 67 per cent.
#include <stdbool.h>

enum day { mon, tue, wed, thu, fri, sat, sun };

int fee(int age, bool is_woman, bool is_resident, bool is_memorial_day, int month, enum day day, int hour) {
    (void)is_memorial_day;
    if (age <= 3) {
        return 0;
    }
    if (age <= 12) {
        return 40;
    }
    if (is_resident) {
        return 50;
    }
    if (age >= 60) {
        return 60;
    }
    if (is_woman && age >= 55) {
        return 65;
    }
    if (month == 1 || month == 2) {
        return 67;
    }
    if (hour >= 15) {
        return 70;
    }
    return day == wed ? 90 : 100;
}
