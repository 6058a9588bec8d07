/* What a tool may ask about the calling thread. All of it is async-signal-safe. */
#pragma once

#include "tool.h"

ompt_data_t *inquire_thread_data(struct tool *tool);
int inquire_state(struct tool *tool, ompt_wait_id_t *wait_id);
int inquire_parallel(struct tool *tool, int level, ompt_data_t **region_data, int *team_size);
int inquire_task(struct tool *tool, int level, int *flags, ompt_data_t **task_data,
                 ompt_frame_t **frame, ompt_data_t **region_data, int *thread_num);
