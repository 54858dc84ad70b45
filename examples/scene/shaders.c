#include "shaders.h"

#include <stdio.h>

// C macros expand in the GLSL: MAX_LIGHTS on purpose, and `bool` too, so flags are ints.
#define QUOTE(...) #__VA_ARGS__
#define GLSL(...) "#version 330 core\n" QUOTE(__VA_ARGS__)

// clang-format off
static const char *const vertex_source = GLSL(
    layout(location = 0) in vec3 vertex_position;
    layout(location = 1) in vec3 vertex_normal;
    layout(location = 2) in vec3 vertex_color;
    uniform mat4 model, view_projection;
    out vec3 position, normal, color;

    void main() {
        position = (model * vec4(vertex_position, 1)).xyz;
        normal = transpose(inverse(mat3(model) / length(model[0].xyz))) * vertex_normal;
        color = vertex_color;
        gl_Position = view_projection * vec4(position, 1);
    }
);

// Fills a shadow map with the distance from the light, as a share of its reach.
static const char *const distance_source = GLSL(
    in vec3 position;
    uniform float reach;

    void main() {
        gl_FragDepth = length(position) / reach;
    }
);

static const char *const lit_source = GLSL(
    struct Light { vec3 position, ambient, diffuse, specular; float half_distance; };
    uniform Light lights[MAX_LIGHTS];
    uniform int light_count, shadow_light;
    uniform samplerCubeShadow shadow_map;
    uniform float reach, shininess;
    uniform vec3 diffuse, specular, glow, backward;
    uniform int orthographic, has_faces;
    in vec3 position, normal, color;
    out vec4 pixel;

    // The share of a light that arrives. Several samples soften the edge of a shadow.
    float unshadowed(vec3 from_light, vec3 face) {
        float blur = 0.004 * length(from_light), sum = 0.0;
        for (int i = 0; i < 8; i++) {
            vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2) - 0.5;
            vec3 ray = from_light + blur * (2.5 * face + corner);
            sum += texture(shadow_map, vec4(ray, min(length(ray) / reach, 1.0)));
        }
        return sum / 8.0;
    }

    void main() {
        // The side that is seen is the side that is lit, whatever the winding or the mirroring.
        vec3 face = normalize(cross(dFdx(position), dFdy(position)));
        vec3 n = length(normal) > 0.0 ? normalize(dot(normal, face) < 0.0 ? -normal : normal) : face;
        vec3 to_eye = orthographic == 1 ? backward : normalize(-position);
        float lit = shadow_light < 0 ? 1.0 : unshadowed(position - lights[shadow_light].position, face);

        vec3 sum = glow;
        for (int i = 0; i < light_count; i++) {
            vec3 ray = lights[i].position - position, to_light = normalize(ray);
            float away = lights[i].half_distance > 0.0 ? length(ray) / lights[i].half_distance : 0.0;
            float strength = (i == shadow_light ? lit : 1.0) * max(dot(n, to_light), 0.0) / (1.0 + away * away);
            float gleam = pow(max(dot(n, normalize(to_light + to_eye)), 0.0), max(shininess, 1.0));
            sum += diffuse * color * (lights[i].ambient + strength * lights[i].diffuse);
            sum += specular * gleam * strength * lights[i].specular;
        }
        pixel = vec4(pow(has_faces == 1 ? sum : glow + diffuse * color, vec3(1.0 / 2.2)), 1);
    }
);
// clang-format on

static void attach(GLuint program, GLenum stage, const char *source)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "scene: cannot compile a shader: %s\n", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint build(const char *fragment_source)
{
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex_source);
    attach(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    char log[1024];
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    fprintf(stderr, "scene: cannot link the shaders: %s\n", log);
    glDeleteProgram(program);
    return 0;
}

GLuint shaders_lit(void)
{
    return build(lit_source);
}

GLuint shaders_distance(void)
{
    return build(distance_source);
}
