/* The built-in kinds and the quaternion calls against cglm, which shares no code with them. */
#include "transform_fixture.h"

#include <cglm/cglm.h>

FIXTURE(create_world, destroy_world);

typedef struct Node {
    mat4 matrix;
    versor rotation;
    vec3 position, scale;
    MrtEntity entity;
} Node;

static void build_matrix(Node *node)
{
    glm_translate_make(node->matrix, node->position);
    glm_quat_rotate(node->matrix, node->rotation, node->matrix);
    glm_scale(node->matrix, node->scale);
}

static Node node_of(Value value)
{
    Node node = {0};
    mrt_vec3_to_array(mrt_dvec3_narrow(value.position), node.position);
    mrt_quat_to_array(mrt_dquat_narrow(value.turn.quat), node.rotation);
    mrt_vec3_to_array(mrt_dvec3_narrow(value.scale), node.scale);
    build_matrix(&node);
    return node;
}

// Turns a node's local value into its world value, by the rule of the kind with this number.
static void compose_with_parent(Node *node, Node *parent, int rule)
{
    if (kinds[rule]->affine) {
        glm_mat4_mul(parent->matrix, node->matrix, node->matrix);
        return;
    }
    if (rule == ADDITIVE)
        glm_vec3_add(parent->position, node->position, node->position);
    else
        glm_mat4_mulv3(parent->matrix, node->position, 1, node->position);
    versor own;
    glm_quat_copy(node->rotation, own);
    if (rule == TRS2 && parent->scale[0] * parent->scale[1] < 0)
        glm_quat_conjugate(node->rotation, own);
    glm_quat_mul(parent->rotation, own, node->rotation);
    glm_vec3_mul(parent->scale, node->scale, node->scale);
    build_matrix(node);
}

KIND_TEST(random_trees_agree_with_cglm, ALL_KINDS)
{
    static Node nodes[300];
    Random random = {5};
    for (uint32_t i = 0; i < COUNT_OF(nodes); i++) {
        Value local = random_value(&random, STRETCHED);
        Node *parent = i < 3 ? NULL : &nodes[random_below(&random, i)];
        nodes[i] = node_of(local);
        nodes[i].entity = place(parent ? parent->entity : MRT_NULL, local);
        if (parent)
            compose_with_parent(&nodes[i], parent, _i);
    }
    // The later half is composed by reads, and what is left by a flush.
    for (size_t i = COUNT_OF(nodes); i-- > 0;) {
        if (i == COUNT_OF(nodes) / 2)
            kind->flush(w);
        mat4 matrix;
        require(kind->matrix(w, nodes[i].entity, (float *)matrix) == MRT_OK);
        require(same_floats((float *)matrix, (float *)nodes[i].matrix, 16));
    }
}

static bool agrees(MrtQuat ours, versor theirs)
{
    return same_rotation(mrt_quat_widen(ours), mrt_quat_widen(mrt_quat_from_array(theirs)));
}

TEST(quaternions_agree_with_cglm)
{
    Random random = {6};
    for (int i = 0; i < 2000; i++) {
        MrtQuat p = mrt_dquat_narrow(random_rotation(&random)),
                q = mrt_dquat_narrow(random_rotation(&random));
        MrtVec3 v = mrt_dvec3_narrow(random_vector(&random, -3, 3));
        versor a, b, result;
        vec3 vector, turned;
        mrt_quat_to_array(p, a);
        mrt_quat_to_array(q, b);
        mrt_vec3_to_array(v, vector);

        glm_quat_mul(a, b, result);
        require(agrees(mrt_quat_multiply(p, q), result));
        glm_quat_inv(a, result);
        require(agrees(mrt_quat_inverse(p), result));
        glm_quatv(result, glm_rad(100 * v.x), vector);
        require(agrees(mrt_quat_from_axis_angle(v, 100 * v.x), result));
        glm_quat_rotatev(a, vector, turned);
        require(
            same_vector(mrt_vec3_widen(mrt_quat_rotate(p, v)), mrt_vec3_widen(mrt_vec3_from_array(turned))));

        float t = (float)random_between(&random, 0, 1);
        glm_quat_slerp(a, b, t, result);
        require(agrees(mrt_quat_slerp(p, q, t), result));

        mat3 theirs, ours;
        MrtMat3 matrix = mrt_quat_to_mat3(p);
        glm_quat_mat3(a, theirs);
        memcpy(ours, &matrix, sizeof ours);
        require(same_floats((float *)ours, (float *)theirs, 9));
        memcpy(&matrix, theirs, sizeof matrix);
        require(agrees(mrt_quat_from_mat3(matrix), a));

        mat4 euler;
        glm_euler_yxz(vector, euler);
        glm_mat4_quat(euler, result);
        require(agrees(mrt_quat_from_euler((MrtEuler){glm_deg(v.y), glm_deg(v.x), glm_deg(v.z)}), result));
    }
}
