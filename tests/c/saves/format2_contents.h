/* What both format2.sav and ../json/version2.json hold. Every later version must load them with it. */
#ifndef TESTS_FORMAT2_CONTENTS_H
#define TESTS_FORMAT2_CONTENTS_H

#include "format2.h"
#include "support.h"

/// The entities of the samples, which have the serial numbers 1 to 5.
typedef struct Cast {
    MrtEntity camp, chief, scout, follower, twin;
} Cast;

Cast find_cast(const SampleWorld *w);
void assert_sample_contents(SampleWorld *w);

#endif
