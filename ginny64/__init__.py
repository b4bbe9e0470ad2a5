"""Play, script and study GINNY64 on an emulated Commodore 64."""
