/* A model in main memory: the meshes and nodes of a file, or a built-in shape. It knows nothing of entities
 * or of OpenGL. */
#ifndef MODEL_H
#define MODEL_H

#include <mortise/maths.h>

#include <cglm/struct.h>

typedef struct Vertex {
    vec3s position;
    vec3s normal; ///< Zero if the file has none, and then the faces are drawn flat.
    vec3s color;
} Vertex;

typedef struct Mesh {
    Vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    uint32_t corners; ///< Of each face: 1 for points, 2 for lines and 3 for triangles.
    vec3s diffuse, specular;
    float shininess;
} Mesh;

/// A node with several meshes gets a child for each.
typedef struct ModelNode {
    char *name;
    int32_t parent; ///< An earlier node. The first is the root, and has -1.
    int32_t mesh;   ///< Or -1.
    mat4s matrix;   ///< Relative to the whole model.
    MrtTrs3d pose;  ///< The same, less any shear.
} ModelNode;

/// Both arrays are stb_ds arrays, so `arrlen` returns their lengths.
typedef struct ModelData {
    Mesh *meshes;
    ModelNode *nodes;
    vec3s low, high; ///< The corners of a box around it all.
} ModelData;

/// Whether the name is "cube", "sphere" or "plane".
bool model_is_shape(const char *name);

/// Loads a file or a shape. On failure it returns NULL, and `why` lasts until the next load.
ModelData *model_load(const char *path, const char **why);

void model_free(ModelData *model);

#endif
