#include <mortise/mortise.h>

typedef struct Code {
    MrtWorld *(*load)(MrtWorld *base);
    void (*frame)(MrtWorld *base);
    void (*quit)(MrtWorld *base);
} Code;
