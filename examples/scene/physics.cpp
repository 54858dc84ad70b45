#include "physics.h"

#include <btBulletDynamicsCommon.h>
#include <mortise/mortise.hpp>

#include <algorithm>
#include <cmath>
#include <memory>

constexpr double LONGEST_STEP = 0.25, LONGEST_SUBSTEP = 1.0 / 120; // In seconds.
constexpr btScalar SMALLEST_SIZE = 0.001, TOUCHING = 0.05;         // In metres.

struct Physics {
    StageWorld *w = nullptr;
    MrtTick stepped = 0; // Taken after a step's own writes, so whatever is newer is an edit.

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

// Empty until a step finds that the entity has a pose too.
struct PhysicsBody {
    std::unique_ptr<btCollisionShape> shape;
    std::unique_ptr<btRigidBody> rigid;
    bool was_awake = false;
};

template <typename Vector> static btVector3 to_bullet(Vector v)
{
    return btVector3(v.x, v.y, v.z);
}

static MrtDVec3 from_bullet(const btVector3 &v)
{
    return {v.x(), v.y(), v.z()};
}

/* ---- From the world to Bullet ---- */

static std::unique_ptr<btCollisionShape> make_shape(const StageRigidBody &value, MrtDVec3 scale)
{
    btVector3 size = (to_bullet(value.size) * to_bullet(scale)).absolute();
    size.setMax(btVector3(SMALLEST_SIZE, SMALLEST_SIZE, SMALLEST_SIZE));
    if (value.collider == STAGE_COLLIDER_SPHERE)
        return std::make_unique<btSphereShape>(size.x() / 2);
    return std::make_unique<btBoxShape>(size / 2);
}

static std::unique_ptr<btRigidBody> make_rigid(const StageRigidBody &value, const MrtTrs3d &pose,
                                               btCollisionShape *shape)
{
    btRigidBody::btRigidBodyConstructionInfo info(value.mass > 0 ? value.mass : 0, nullptr, shape);
    shape->calculateLocalInertia(info.m_mass, info.m_localInertia);
    MrtDQuat q = pose.rotation;
    info.m_startWorldTransform = btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(pose.position));
    info.m_linearDamping = value.linear_damping;
    info.m_angularDamping = value.angular_damping;
    info.m_friction = value.friction;
    info.m_rollingFriction = value.rolling_friction;
    info.m_restitution = value.restitution;
    info.m_linearSleepingThreshold = value.linear_sleep_threshold;
    info.m_angularSleepingThreshold = value.angular_sleep_threshold;

    auto rigid = std::make_unique<btRigidBody>(info);
    rigid->setLinearFactor(to_bullet(value.linear_factor));
    rigid->setAngularFactor(to_bullet(value.angular_factor));
    rigid->setLinearVelocity(to_bullet(value.linear_velocity));
    rigid->setAngularVelocity(to_bullet(value.angular_velocity));
    rigid->setFlags(rigid->getFlags() | BT_DISABLE_WORLD_GRAVITY);
    rigid->setGravity(to_bullet(value.gravity));
    return rigid;
}

// Bullet would leave a sleeper hanging when its support goes, or buried when a wall arrives.
static void wake_neighbours(Physics *p, const btRigidBody &rigid)
{
    struct Waker : btBroadphaseAabbCallback {
        bool process(const btBroadphaseProxy *proxy) override
        {
            static_cast<btCollisionObject *>(proxy->m_clientObject)->activate();
            return true;
        }
    } waker;
    btVector3 low, high, reach(TOUCHING, TOUCHING, TOUCHING);
    rigid.getAabb(low, high);
    p->broadphase.aabbTest(low - reach, high + reach, waker);
}

static void remove_from_simulation(Physics *p, PhysicsBody &body)
{
    if (!body.rigid)
        return;
    p->dynamics.removeRigidBody(body.rigid.get());
    wake_neighbours(p, *body.rigid);
    body = {};
}

// An edit makes the body anew. So one path serves every property, and no contact keeps an old friction.
static void rebuild(Physics *p, const StageRigidBody &value, const MrtTrs3d &pose)
{
    PhysicsBody &body = *value.body;
    remove_from_simulation(p, body);
    body.shape = make_shape(value, pose.scale);
    body.rigid = make_rigid(value, pose, body.shape.get());
    wake_neighbours(p, *body.rigid);
    p->dynamics.addRigidBody(body.rigid.get());
}

static void read_edits(Physics *p)
{
    for (auto &it : stage_edited_bodies_begin(p->w, p->stepped)) {
        rebuild(p, *it.rigid_body, *it.pose);
        stage_pose_pin(p->w, it.entity);
    }
    for (auto &it : stage_bodies_begin(p->w)) {
        PhysicsBody &body = *it.rigid_body->body;
        if (!it.pose) // A transform has no hooks to report its removal.
            remove_from_simulation(p, body);
        body.was_awake = body.rigid && body.rigid->isActive();
    }
}

/* ---- From Bullet to the world ---- */

static void write_results(StageWorld *w)
{
    for (auto &it : stage_bodies_begin(w)) {
        const PhysicsBody &body = *it.rigid_body->body;
        const btRigidBody *rigid = body.rigid.get();
        if (!rigid || rigid->isStaticObject() || !(body.was_awake || rigid->isActive()))
            continue;
        btQuaternion q = rigid->getOrientation();
        MrtDVec3 position = from_bullet(rigid->getCenterOfMassPosition());
        // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): it loses track of `next` setting it.pose.
        stage_pose_set_world(w, it.entity, {position, {q.x(), q.y(), q.z(), q.w()}, it.pose->scale});

        StageRigidBody *value = stage_rigid_body_edit(w, it.entity);
        value->linear_velocity = mrt_dvec3_narrow(from_bullet(rigid->getLinearVelocity()));
        value->angular_velocity = mrt_dvec3_narrow(from_bullet(rigid->getAngularVelocity()));
    }
}

/* ---- The manager ---- */

static void body_added(StageWorld *, MrtEntity, StageRigidBody *value, void *)
{
    value->body = new PhysicsBody;
}

static void body_removed(StageWorld *, MrtEntity, StageRigidBody *value, void *physics)
{
    remove_from_simulation(static_cast<Physics *>(physics), *value->body);
    delete value->body;
}

Physics *physics_create(StageWorld *w)
{
    auto *p = new Physics;
    p->w = w;
    // Undo every overlap without adding speed. Otherwise a ball bounces higher than its restitution allows.
    p->dynamics.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
    stage_rigid_body_set_hooks(w, {body_added, body_removed, p});
    return p;
}

void physics_step(Physics *p, double seconds)
{
    read_edits(p);
    if (seconds > 0) {
        seconds = std::min(seconds, LONGEST_STEP);
        int substeps = static_cast<int>(std::ceil(seconds / LONGEST_SUBSTEP));
        for (int i = 0; i < substeps; i++)
            p->dynamics.stepSimulation(seconds / substeps, 0); // Zero turns off Bullet's own substeps.
        write_results(p->w);
    }
    p->stepped = stage_world_tick(p->w);
}

void physics_destroy(Physics *p)
{
    delete p;
}
