#include "model.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stb_ds.h>

#include <stdlib.h>
#include <string.h>

// The shapes are tiny model files, so that they take the same path as any other.
static const struct Shape {
    const char *name, *format;
    unsigned extra_steps;
    const char *text;
} shapes[] = {
    {"sphere", "nff", aiProcess_GenSmoothNormals, "f 1 1 1 1 0 0 0 1\ntess 3\ns 0 0 0 0.5\n"},
    {"plane", "obj", 0, "v -0.5 0 -0.5\nv -0.5 0 0.5\nv 0.5 0 0.5\nv 0.5 0 -0.5\nf 1 2 3 4\n"},
    {"cube", "obj", 0,
     "v -0.5 -0.5 -0.5\nv 0.5 -0.5 -0.5\nv 0.5 0.5 -0.5\nv -0.5 0.5 -0.5\n"
     "v -0.5 -0.5 0.5\nv 0.5 -0.5 0.5\nv 0.5 0.5 0.5\nv -0.5 0.5 0.5\n"
     "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"},
};

static const struct Shape *find_shape(const char *name)
{
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        if (strcmp(shapes[i].name, name) == 0)
            return &shapes[i];
    return NULL;
}

bool model_is_shape(const char *name)
{
    return find_shape(name) != NULL;
}

static const struct aiScene *import(const char *path)
{
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_SortByPType |
                           aiProcess_FindInvalidData | aiProcess_JoinIdenticalVertices;
    const struct Shape *shape = find_shape(path);
    if (!shape)
        return aiImportFile(path, steps);
    return aiImportFileFromMemory(shape->text, (unsigned)strlen(shape->text), steps | shape->extra_steps,
                                  shape->format);
}

static vec3s from_vector(struct aiVector3D v)
{
    return (vec3s){{v.x, v.y, v.z}};
}

static vec3s from_color(struct aiColor4D c)
{
    return (vec3s){{c.r, c.g, c.b}};
}

static void read_material(Mesh *mesh, const struct aiMaterial *material)
{
    struct aiColor4D diffuse = {0, 0, 0, 1}, specular = {0, 0, 0, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
    aiGetMaterialColor(material, AI_MATKEY_COLOR_SPECULAR, &specular);
    aiGetMaterialFloatArray(material, AI_MATKEY_SHININESS, &mesh->shininess, NULL);
    // Pure black nearly always means that the colour was left to a texture, and those are not drawn.
    mesh->diffuse = glms_vec3_eq(from_color(diffuse), 0) ? glms_vec3_fill(0.7f) : from_color(diffuse);
    mesh->specular = mesh->shininess > 1 ? from_color(specular) : glms_vec3_zero();
}

static Mesh read_mesh(const struct aiMesh *from, const struct aiMaterial *material)
{
    Mesh mesh = {.vertex_count = from->mNumVertices, .corners = from->mFaces[0].mNumIndices};
    read_material(&mesh, material);
    for (unsigned i = 0; i < from->mNumVertices; i++) {
        Vertex vertex = {.position = from_vector(from->mVertices[i]), .color = glms_vec3_one()};
        if (from->mNormals && mesh.corners == 3)
            vertex.normal = from_vector(from->mNormals[i]);
        if (from->mColors[0])
            vertex.color = from_color(from->mColors[0][i]);
        arrput(mesh.vertices, vertex);
    }
    for (unsigned i = 0; i < from->mNumFaces; i++)
        for (unsigned j = 0; j < from->mFaces[i].mNumIndices; j++)
            arrput(mesh.indices, from->mFaces[i].mIndices[j]);
    mesh.index_count = (uint32_t)arrlen(mesh.indices);
    return mesh;
}

// assimp writes a mirroring as three negative scales. Unlike one, those suit children turned any way.
static MrtTrs3d decompose(const struct aiMatrix4x4 *matrix)
{
    struct aiVector3D s, p;
    struct aiQuaternion q;
    aiDecomposeMatrix(matrix, &s, &q, &p);
    return (MrtTrs3d){{p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}, {s.x, s.y, s.z}};
}

static int32_t add_node(ModelData *model, const char *name, int32_t parent, const struct aiMatrix4x4 *matrix)
{
    ModelNode node = {.parent = parent, .mesh = -1, .pose = decompose(matrix)};
    memcpy(arraddnptr(node.name, strlen(name) + 1), name, strlen(name) + 1);
    memcpy(node.matrix.raw, matrix, sizeof node.matrix.raw);
    node.matrix = glms_mat4_transpose(node.matrix);
    arrput(model->nodes, node);
    return (int32_t)arrlen(model->nodes) - 1;
}

static void read_node(ModelData *model, const struct aiScene *file, const struct aiNode *from, int32_t parent,
                      struct aiMatrix4x4 matrix)
{
    aiMultiplyMatrix4(&matrix, &from->mTransformation);
    // Nothing can be seen of a node that is scaled to zero, nor of its descendants.
    MrtDVec3 scale = decompose(&matrix).scale;
    if (!isnormal(scale.x * scale.y * scale.z))
        return;

    int32_t node = add_node(model, from->mName.data, parent, &matrix);
    for (unsigned i = 0; i < from->mNumMeshes; i++) {
        const char *name = file->mMeshes[from->mMeshes[i]]->mName.data;
        int32_t holder = from->mNumMeshes == 1 ? node : add_node(model, name, node, &matrix);
        model->nodes[holder].mesh = (int32_t)from->mMeshes[i];
    }
    for (unsigned i = 0; i < from->mNumChildren; i++)
        read_node(model, file, from->mChildren[i], node, matrix);
}

/// Finds the box around the model. Returns false if there is nothing in it.
static bool measure(ModelData *model)
{
    model->low = glms_vec3_fill(INFINITY);
    model->high = glms_vec3_fill(-INFINITY);
    for (ptrdiff_t i = 0; i < arrlen(model->nodes); i++) {
        const ModelNode *node = &model->nodes[i];
        const Mesh *mesh = node->mesh < 0 ? NULL : &model->meshes[node->mesh];
        for (uint32_t j = 0; mesh && j < mesh->vertex_count; j++) {
            vec3s point = glms_mat4_mulv3(node->matrix, mesh->vertices[j].position, 1);
            if (glms_vec3_isvalid(point)) {
                model->low = glms_vec3_minv(model->low, point);
                model->high = glms_vec3_maxv(model->high, point);
            }
        }
    }
    return isnormal(glms_vec3_distance(model->low, model->high));
}

ModelData *model_load(const char *path, const char **why)
{
    const struct aiScene *file = import(path);
    ModelData *model = file ? calloc(1, sizeof *model) : NULL;
    if (!model) {
        *why = file ? "out of memory" : aiGetErrorString();
        aiReleaseImport(file);
        return NULL;
    }
    for (unsigned i = 0; i < file->mNumMeshes; i++)
        arrput(model->meshes,
               read_mesh(file->mMeshes[i], file->mMaterials[file->mMeshes[i]->mMaterialIndex]));
    struct aiMatrix4x4 identity;
    aiIdentityMatrix4(&identity);
    read_node(model, file, file->mRootNode, -1, identity);
    aiReleaseImport(file);

    if (!model->meshes || !measure(model)) {
        *why = "it has nothing to draw";
        model_free(model);
        return NULL;
    }
    if (model_is_shape(path)) { // Glossy and white, so that a Renderable's colour is the one that shows.
        model->meshes[0].diffuse = glms_vec3_one();
        model->meshes[0].specular = glms_vec3_fill(0.35f);
        model->meshes[0].shininess = 64;
    }
    return model;
}

void model_free(ModelData *model)
{
    for (ptrdiff_t i = 0; i < arrlen(model->meshes); i++) {
        arrfree(model->meshes[i].vertices);
        arrfree(model->meshes[i].indices);
    }
    for (ptrdiff_t i = 0; i < arrlen(model->nodes); i++)
        arrfree(model->nodes[i].name);
    arrfree(model->meshes);
    arrfree(model->nodes);
    free(model);
}
