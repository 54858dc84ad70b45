/* Capturing failures. A capture stands in for the world's callbacks, which share one context. */
#include "base/guard.h"
#include "base/report.h"
#include "extras/reflect/reflect.h"

static void capture_error(const MrtError *error, void *context)
{
    MrtCapture *capture = context;
    if (!mrti_may(mrti_const_inner(capture->outer.world),
                  MRTI_SEQUENTIAL)) { // Other threads may be here too.
        if (capture->outer.on_error)
            capture->outer.on_error(error, capture->outer.context);
        return;
    }
    capture->status = error->status;
    capture->entity = error->entity;
    mrt_text_copy(capture->message, sizeof capture->message, error->message);
}

static void pass_loop_on(const MrtLoop *loop, void *context)
{
    const MrtCapture *capture = context;
    if (capture->outer.on_loop)
        capture->outer.on_loop(loop, capture->outer.context);
}

MrtStatus mrt_capture_begin(MrtWorld *w, MrtCapture *capture)
{
    MrtiWorld *inner = mrti_inner(w);
    MrtWorldDesc *desc = &inner->desc;
    if (!capture || desc->context == capture)
        return mrti_report(desc, MRT_INVALID, MRT_NULL, "cannot capture errors: the capture is %s",
                           capture ? "running already" : "NULL");
    if (!mrti_may(inner, MRTI_SEQUENTIAL)) {
        *capture = (MrtCapture){.status = MRT_BUSY};
        return mrti_refuse(inner, MRT_BUSY, MRT_NULL, "capture", "errors");
    }
    *capture = (MrtCapture){.outer = {w, desc->on_error, desc->on_loop, desc->context}};
    desc->on_error = capture_error;
    desc->on_loop = pass_loop_on;
    desc->context = capture;
    return MRT_OK;
}

MrtStatus mrt_capture_end(MrtWorld *w, MrtCapture *capture)
{
    MrtiWorld *inner = mrti_inner(w);
    MrtWorldDesc *desc = &inner->desc;
    if (capture && !capture->outer.world) // It could not begin, or has ended.
        return capture->status;
    if (!mrti_may(inner, MRTI_SEQUENTIAL))
        return mrti_refuse(inner, MRT_BUSY, MRT_NULL, "end", "a capture");
    if (!capture || desc->context != capture)
        return mrti_report(desc, MRT_INVALID, MRT_NULL, "cannot end a capture: it is not the world's latest");
    desc->on_error = capture->outer.on_error;
    desc->on_loop = capture->outer.on_loop;
    desc->context = capture->outer.context;
    capture->outer.world = NULL;
    return capture->status;
}
