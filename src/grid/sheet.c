#include "grid/sheet.h"

#include <stdlib.h>

void sheet_destroy(struct sheet *sheet)
{
    free(sheet);
}
