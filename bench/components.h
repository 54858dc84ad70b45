/* The workloads on entities and their components. */
#ifndef BENCH_COMPONENTS_H
#define BENCH_COMPONENTS_H

#include "workloads.h"

bool can_create(const Operations *ops);
Sample run_create(const Operations *ops, Scale scale);
bool can_get(const Operations *ops);
Sample run_get(const Operations *ops, Scale scale);
bool can_get_checked(const Operations *ops);
Sample run_get_checked(const Operations *ops, Scale scale);
bool can_toggle(const Operations *ops);
Sample run_toggle(const Operations *ops, Scale scale);
bool can_destroy(const Operations *ops);
Sample run_destroy(const Operations *ops, Scale scale);
bool can_move(const Operations *ops);
Sample run_move(const Operations *ops, Scale scale);
bool can_frame(const Operations *ops);
Sample run_frame(const Operations *ops, Scale scale);
bool can_churn(const Operations *ops);
Sample run_churn(const Operations *ops, Scale scale);
bool can_reshape(const Operations *ops);
Sample run_rejoin(const Operations *ops, Scale scale);
Sample run_assembled(const Operations *ops, Scale scale);
Sample run_kinds(const Operations *ops, Scale scale);
Sample run_thinned(const Operations *ops, Scale scale);
bool can_copy(const Operations *ops);
Sample run_copy(const Operations *ops, Scale scale);
bool can_save(const Operations *ops);
Sample run_save(const Operations *ops, Scale scale);
Sample run_load(const Operations *ops, Scale scale);

#endif
