// A language's precompiled header, which must never change what compiles or what it means.
#pragma once

#include "judge/engine/build/program.hpp"

namespace judge::engine {

// The program whose build is the folder of the precompiled header.
Program header_program(const model::Language& language);

// The precompiled header is the same as the real one only where nothing comes before it: no macro, no pragma,
// and no header of the program's own in place of one of the library's.
bool can_use_precompiled(const Program& program);

}  // namespace judge::engine
