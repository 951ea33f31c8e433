// A museum's admission fee, in per cent of the full price. A visitor gets the best discount that applies.
//
//     ttf diff casestudies/c/admission.c casestudies/c/admission_new.c --function fee
//     ttf diff casestudies/c/admission.c casestudies/c/admission_refactored.c --function fee
#include <stdbool.h>

enum day { mon, tue, wed, thu, fri, sat, sun };

int fee(int age, bool is_woman, bool is_resident, bool is_memorial_day, int month, enum day day, int hour) {
    (void)month;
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
    if (is_woman && age >= 50) {
        return 65;
    }
    if (hour >= 15) {
        return 70;
    }
    if (is_memorial_day) {
        return 80;
    }
    return day == wed ? 90 : 100;
}
