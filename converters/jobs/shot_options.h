#pragma once

#include "formats/base/options.h"
#include "runtime/renderer/renderer.h"

namespace ogrecook {

// What `render` and a golden case both say about a picture: --size, --time, the camera and so on.
void addShotOptions(OptionList& options, runtime::Shot& shot);

// Throws a usage error where settings contradict each other.
void checkShot(const runtime::Shot& shot);

// For OptionList::choice.
std::vector<std::pair<std::string, runtime::Backend>> backendChoices();
std::vector<std::pair<std::string, runtime::DeviceKind>> deviceChoices();

}  // namespace ogrecook
