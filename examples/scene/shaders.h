/* The renderer's two OpenGL programs. Positions in them have the world's axes, and the eye as their origin.
 */
#ifndef SHADERS_H
#define SHADERS_H

#include <epoxy/gl.h>

#define MAX_LIGHTS 16

/// Each returns zero on failure, and prints why.
GLuint shaders_lit(void);
GLuint shaders_distance(void);

#endif
