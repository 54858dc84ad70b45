/* Trigonometry in degrees, from basic arithmetic alone: libm's differs between platforms. */
#include "base/exact.h"

#include <math.h>

#include "maths/geometry.h"

static const double radians_per_degree = 0.017453292519943295;

// Taylor series, for at most 45 degrees. The first omitted term is below 1e-19.
static MrtDVec2 small_direction(double degrees)
{
    static const double reciprocals[] = {1.0 / (17 * 18), 1.0 / (16 * 17), 1.0 / (15 * 16), 1.0 / (14 * 15),
                                         1.0 / (13 * 14), 1.0 / (12 * 13), 1.0 / (11 * 12), 1.0 / (10 * 11),
                                         1.0 / (9 * 10),  1.0 / (8 * 9),   1.0 / (7 * 8),   1.0 / (6 * 7),
                                         1.0 / (5 * 6),   1.0 / (4 * 5),   1.0 / (3 * 4),   1.0 / (2 * 3)};
    if (fabs(degrees) == 45) // A quarter turn's quaternion needs the two to be equal.
        return (MrtDVec2){sqrt(0.5), copysign(sqrt(0.5), degrees)};
    double x = degrees * radians_per_degree, square = x * x, cosine = 1, sine = 1;
    for (size_t i = 0; i < sizeof reciprocals / sizeof *reciprocals; i += 2) {
        cosine = 1 - cosine * (square * reciprocals[i]);
        sine = 1 - sine * (square * reciprocals[i + 1]);
    }
    return (MrtDVec2){1 - cosine * (square / 2), x * sine};
}

MrtDVec2 mrti_direction(double degrees)
{
    if (!(fabs(degrees) <= 360)) {
        if (!isfinite(degrees))
            return (MrtDVec2){NAN, NAN};
        degrees = fmod(degrees, 360); // Exact, so the same in every libm.
    }
    int quarters = (int)(degrees * (1.0 / 90) + 4.5) - 4;
    MrtDVec2 d = small_direction(degrees - 90 * quarters);
    // Subtracting from zero, unlike negating, never gives a negative zero.
    switch ((quarters + 4) % 4) {
    case 1: return (MrtDVec2){0 - d.y, d.x};
    case 2: return (MrtDVec2){0 - d.x, 0 - d.y};
    case 3: return (MrtDVec2){d.y, 0 - d.x};
    default: return d;
    }
}

double mrt_sin_degrees(double degrees)
{
    return mrti_direction(degrees).y;
}

double mrt_cos_degrees(double degrees)
{
    return mrti_direction(degrees).x;
}

// The angle of a slope from 0 to 1. Past tan 22.5 it is measured from 45 degrees, so that 23 terms
// suffice.
static double small_angle(double slope)
{
    bool steep = slope > 0.41421356237309503;
    double t = steep ? (slope - 1) / (slope + 1) : slope, sum = 0;
    for (int odd = 45; odd > 0; odd -= 2)
        sum = 1.0 / odd - sum * (t * t);
    return (steep ? 45 : 0) + t * sum / radians_per_degree;
}

double mrt_atan2_degrees(double y, double x)
{
    if (x == 0 && y == 0)
        return 0;
    if (isinf(x) && isinf(y)) {
        x = copysign(1, x);
        y = copysign(1, y);
    }
    double degrees = fabs(y) <= fabs(x) ? small_angle(fabs(y / x)) : 90 - small_angle(fabs(x / y));
    degrees = x < 0 ? 180 - degrees : degrees;
    return y < 0 ? 0 - degrees : degrees;
}
