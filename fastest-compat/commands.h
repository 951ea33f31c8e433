// The commands, by the file that holds them.
#pragma once

#include "repl/shell.h"

// selection.c
void command_loadspec(Call *call);
void command_reset(Call *call);
void command_showloadedops(Call *call);
void command_selop(Call *call);
void command_selopall(Call *call);
void command_unselop(Call *call);
void command_unselallops(Call *call);
void command_showselops(Call *call);
void command_selpred(Call *call);
void command_unselpred(Call *call);
void command_unselallpreds(Call *call);
void command_showselpreds(Call *call);

// growth.c
void command_addtactic(Call *call);
void command_genalltt(Call *call);

// rows.c
void command_showtactics(Call *call);

// strategies.c
void command_addstrategy(Call *call);

// programs.c
void command_applystrategy(Call *call);

// pruning.c
void command_prunett(Call *call);
void command_apply(Call *call);
void command_searchtheorems(Call *call);
void command_prunefrom(Call *call);
void command_prunebelow(Call *call);
void command_unprune(Call *call);

// constants.c
void command_setaxdef(Call *call);
void command_replaceaxdef(Call *call);
void command_showaxdefs(Call *call);
void command_showaxdefvalues(Call *call);
void command_eval(Call *call);

// cases.c
void command_genalltca(Call *call);

// finite_model.c
void command_setfinitemodel(Call *call);

// drawing.c
void command_showtt(Call *call);

// boxes.c
void command_showsch(Call *call);
void command_showspec(Call *call);
