#pragma once

#include <functional>

#include "formats/base/bytes.h"

namespace ogrecook::testing {

struct DamageOutcome {
    size_t truncationsRefused = 0;
    size_t truncationsAccepted = 0;
    size_t mutationsRefused = 0;
    size_t mutationsAccepted = 0;
};

// Hands `parse` every truncation of a sound file (evenly spread ones, past 4,000 bytes) and seeded mutations of it.
// Each must be accepted or refused with an Error that has a code and a message; anything else fails the test, and
// the sanitizers catch the rest. The sound file itself must be accepted.
DamageOutcome parseDamaged(ByteSpan sound, const std::function<void(const Blob&)>& parse, size_t mutations = 1000);

}  // namespace ogrecook::testing
