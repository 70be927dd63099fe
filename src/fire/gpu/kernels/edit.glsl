// Shared by apply.comp and restore.comp, which run one thread per edit. Edits have distinct cells.

bool hasEdit() {
    return control.halted == 0u && gl_GlobalInvocationID.x < push.editCount;
}

uint editIndex() {
    return push.firstEdit + gl_GlobalInvocationID.x;
}
