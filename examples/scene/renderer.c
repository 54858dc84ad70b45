#include "renderer.h"
#include "model.h"
#include "shaders.h"

#include <stb_ds.h>

#include <stdio.h>

enum { SHADOW_SIZE = 1024 };

/// A Model has an stb_ds array of these, one for each mesh.
struct ModelBuffers {
    GLuint layout, vertices, indices;
};

/// One drawing of the scene. Poses have `eye` subtracted while they are still doubles, so that floats are
/// enough however far from the origin the scene is.
typedef struct Pass {
    GLuint program;
    MrtDVec3 eye;
    bool for_shadows;
} Pass;

static struct ModelBuffers upload(const Mesh *mesh)
{
    struct ModelBuffers buffers;
    glGenVertexArrays(1, &buffers.layout);
    glGenBuffers(1, &buffers.vertices);
    glGenBuffers(1, &buffers.indices);
    glBindVertexArray(buffers.layout);
    glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof(Vertex)), mesh->vertices,
                 GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers.indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof(uint32_t)), mesh->indices,
                 GL_STATIC_DRAW);
    for (GLuint i = 0; i < 3; i++) { // Position, normal and colour.
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(Vertex), (void *)(i * sizeof(vec3s)));
    }
    return buffers;
}

static void model_added(StageWorld *w, StageModelKey key, StageModel *model, void *context)
{
    (void)w, (void)key, (void)context;
    // A Model that a scene file lists in its pools has no data.
    for (ptrdiff_t i = 0; model->data && i < arrlen(model->data->meshes); i++)
        arrput(model->buffers, upload(&model->data->meshes[i]));
}

static void model_removed(StageWorld *w, StageModelKey key, StageModel *model, void *context)
{
    (void)w, (void)key, (void)context;
    for (ptrdiff_t i = 0; i < arrlen(model->buffers); i++) {
        glDeleteVertexArrays(1, &model->buffers[i].layout);
        glDeleteBuffers(1, &model->buffers[i].vertices);
        glDeleteBuffers(1, &model->buffers[i].indices);
    }
    arrfree(model->buffers);
}

static vec3s to_cglm(MrtVec3 v)
{
    return (vec3s){{v.x, v.y, v.z}};
}

static vec3s relative(MrtDVec3 point, MrtDVec3 eye)
{
    return to_cglm(mrt_dvec3_narrow((MrtDVec3){point.x - eye.x, point.y - eye.y, point.z - eye.z}));
}

static GLint uniform(Pass pass, const char *name)
{
    return glGetUniformLocation(pass.program, name);
}

static void set_vec3(GLint location, vec3s value)
{
    glUniform3fv(location, 1, value.raw);
}

static void set_mat4(GLint location, mat4s value)
{
    glUniformMatrix4fv(location, 1, GL_FALSE, (const float *)value.raw);
}

static void draw_mesh(Pass pass, const StageRenderable *look, const StageModel *model, int32_t index,
                      mat4s matrix)
{
    static const GLenum primitives[] = {[1] = GL_POINTS, [2] = GL_LINES, [3] = GL_TRIANGLES};
    if (index < 0 || index >= arrlen(model->buffers))
        return;
    const Mesh *mesh = &model->data->meshes[index];
    set_mat4(uniform(pass, "model"), matrix);
    if (!pass.for_shadows) {
        set_vec3(uniform(pass, "diffuse"), glms_vec3_mul(mesh->diffuse, to_cglm(look->color)));
        set_vec3(uniform(pass, "specular"), mesh->specular);
        set_vec3(uniform(pass, "glow"), to_cglm(look->glow));
        glUniform1f(uniform(pass, "shininess"), mesh->shininess);
        glUniform1i(uniform(pass, "has_faces"), mesh->corners == 3);
    }
    glBindVertexArray(model->buffers[index].layout);
    glDrawElements(primitives[mesh->corners], (GLsizei)mesh->index_count, GL_UNSIGNED_INT, NULL);
}

static void draw_renderables(StageWorld *w, Pass pass, mat4s projection, mat4s view)
{
    set_mat4(uniform(pass, "view_projection"), glms_mat4_mul(projection, view));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (StageRenderables it = stage_renderables_begin(w); stage_renderables_next(&it);) {
        const StageModel *model = stage_model_get(w, it.renderable->model);
        if (!model || (pass.for_shadows && glms_vec3_max(to_cglm(it.renderable->glow)) > 0))
            continue;
        mat4s matrix;
        mrt_trs3d_relative_matrix(*it.pose, pass.eye, (float *)matrix.raw);
        if (it.renderable->mesh >= 0) {
            draw_mesh(pass, it.renderable, model, it.renderable->mesh, matrix);
            continue;
        }
        for (ptrdiff_t i = 0; i < arrlen(model->data->nodes); i++) {
            const ModelNode *node = &model->data->nodes[i];
            draw_mesh(pass, it.renderable, model, node->mesh, glms_mat4_mul(matrix, node->matrix));
        }
    }
}

/// Draws what a light sees in each of six directions, in the order of a cube map's faces.
static void draw_shadow_map(const Renderer *r, MrtDVec3 light, float reach)
{
    static const vec3s forwards[] = {{{1, 0, 0}},  {{-1, 0, 0}}, {{0, 1, 0}},
                                     {{0, -1, 0}}, {{0, 0, 1}},  {{0, 0, -1}}};
    Pass pass = {r->distance_program, light, .for_shadows = true};
    glUseProgram(pass.program);
    glUniform1f(uniform(pass, "reach"), reach);
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadow_framebuffer);
    glViewport(0, 0, SHADOW_SIZE, SHADOW_SIZE);
    for (GLenum face = 0; face < 6; face++) {
        vec3s forward = forwards[face], up = {{0, fabsf(forward.y) - 1, forward.y}};
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face,
                               r->shadow_map, 0);
        draw_renderables(r->w, pass, glms_perspective(glm_rad(90), 1, reach / 10000, reach),
                         glms_look(glms_vec3_zero(), forward, up));
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

static GLint light_uniform(Pass pass, int index, const char *member)
{
    char name[64];
    snprintf(name, sizeof name, "lights[%d].%s", index, member);
    return uniform(pass, name);
}

static void set_lights(const Renderer *r, Pass pass, float far_plane)
{
    int count = 0, shadow_light = -1;
    for (StagePointLights it = stage_point_lights_begin(r->w);
         count < MAX_LIGHTS && stage_point_lights_next(&it); count++) {
        vec3s position = relative(it.pose->position, pass.eye);
        if (it.point_light->casts_shadows && shadow_light < 0) {
            float reach = glms_vec3_norm(position) + far_plane;
            shadow_light = count;
            draw_shadow_map(r, it.pose->position, reach);
            glUseProgram(pass.program);
            glUniform1f(uniform(pass, "reach"), reach);
        }
        set_vec3(light_uniform(pass, count, "position"), position);
        set_vec3(light_uniform(pass, count, "ambient"), to_cglm(it.point_light->ambient));
        set_vec3(light_uniform(pass, count, "diffuse"), to_cglm(it.point_light->diffuse));
        set_vec3(light_uniform(pass, count, "specular"), to_cglm(it.point_light->specular));
        glUniform1f(light_uniform(pass, count, "half_distance"), it.point_light->half_distance);
    }
    glUniform1i(uniform(pass, "light_count"), count);
    glUniform1i(uniform(pass, "shadow_light"), shadow_light);
}

static mat4s projection_of(const StageCamera *lens, float aspect)
{
    float top = lens->ortho_height / 2, right = top * aspect;
    return top > 0 ? glms_ortho(-right, right, -top, top, lens->near_plane, lens->far_plane)
                   : glms_perspective(glm_rad(lens->fov), aspect, lens->near_plane, lens->far_plane);
}

void renderer_draw(const Renderer *r, MrtEntity camera, int width, int height)
{
    const StageCamera *lens = stage_camera_get(r->w, camera);
    MrtTrs3d pose = stage_pose_world(r->w, camera);
    MrtQuat q = mrt_dquat_narrow(pose.rotation);
    mat4s turn = glms_quat_mat4(glms_quat_init(q.x, q.y, q.z, q.w));

    Pass pass = {.program = r->lit_program, .eye = pose.position};
    glUseProgram(pass.program);
    glUniform1i(uniform(pass, "orthographic"), lens->ortho_height > 0);
    set_vec3(uniform(pass, "backward"), glms_vec3(turn.col[2]));
    set_lights(r, pass, lens->far_plane);
    glViewport(0, 0, width, height);
    draw_renderables(r->w, pass, projection_of(lens, (float)width / (float)height),
                     glms_mat4_transpose(turn));
}

static void create_shadow_map(Renderer *r)
{
    glGenTextures(1, &r->shadow_map);
    glBindTexture(GL_TEXTURE_CUBE_MAP, r->shadow_map);
    for (GLenum face = 0; face < 6; face++)
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_DEPTH_COMPONENT24, SHADOW_SIZE, SHADOW_SIZE,
                     0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);

    glGenFramebuffers(1, &r->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, r->shadow_framebuffer);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

bool renderer_init(Renderer *r, StageWorld *w)
{
    *r = (Renderer){.w = w, .lit_program = shaders_lit(), .distance_program = shaders_distance()};
    create_shadow_map(r);
    glEnable(GL_DEPTH_TEST);
    glPointSize(3);
    glClearColor(20 / 255.0f, 24 / 255.0f, 36 / 255.0f, 1);
    stage_model_set_hooks(w, (StageModelHooks){.added = model_added, .removed = model_removed});
    return r->lit_program && r->distance_program;
}

void renderer_finish(Renderer *r)
{
    glDeleteFramebuffers(1, &r->shadow_framebuffer);
    glDeleteTextures(1, &r->shadow_map);
    glDeleteProgram(r->distance_program);
    glDeleteProgram(r->lit_program);
}
