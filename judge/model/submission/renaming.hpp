// Undoes the suffixes that course sites and browsers add to a file's name to tell it from an earlier upload.
#pragma once

#include "judge/base/aliases.hpp"

namespace judge::model {

// Which suffixes count as added. Each kind includes those before it.
enum class Suffixes {
  canvas,   // "Main-1.java", or a dash and a UUID: sure enough to rename a file by
  numbers,  // "foxhen (2).db", "foxhen 2.db", "foxhen-2026.db"
  codes,    // "affidavit-3f2a.pdf"
};

// Each name that the file may have had, the shortest first and its present one last.
Words earlier_names(const std::string& name, Suffixes suffixes);

// "Main-1.java" as it was before Canvas told it from an earlier upload: "Main.java".
std::string without_canvas_suffix(const std::string& name);

// Whether `name` is `wanted`, ignoring letter case and a number that a download added.
bool is_renamed(const std::string& name, const std::string& wanted);

}  // namespace judge::model
