#include "testing/robustness.h"

#include <array>
#include <cstdlib>
#include <random>

#include "formats/base/hash.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "testing/support.h"

namespace ogrecook::testing {
namespace {

bool accepts(const std::function<void(const Blob&)>& parse, Bytes bytes, const std::string& damage) {
    try {
        parse(Blob::from(std::move(bytes)));
        return true;
    } catch (const Error& error) {
        if (error.diagnostic().code.empty() || error.diagnostic().message.empty()) FAIL_CHECK(damage, ": no cause");
    } catch (const std::exception& error) {
        FAIL_CHECK(damage, ": ", std::string(error.what()));
    }
    return false;
}

Bytes mutated(ByteSpan sound, size_t seed) {
    constexpr std::array<uint8_t, 8> kEdgeValues{0x00, 0x01, 0x7F, 0x80, 0xFF, '9', '-', '\n'};
    std::mt19937 random(static_cast<uint32_t>(seed));
    Bytes bytes(sound.begin(), sound.end());
    for (size_t edits = 1 + random() % 3; edits > 0; --edits) {
        const size_t at = random() % bytes.size();
        switch (random() % 4) {
            case 0: bytes[at] ^= 1U << random() % 8; break;
            case 1: bytes[at] = kEdgeValues[random() % kEdgeValues.size()]; break;
            case 2: bytes[at] = bytes[random() % bytes.size()]; break;
            default: std::fill_n(&bytes[at], std::min<size_t>(4, bytes.size() - at), 0xFF);
        }
    }
    return bytes;
}

void keepAsFuzzingSeed(ByteSpan sound) {
    const char* folder = std::getenv("OGRECOOK_SEEDS");
    if (folder == nullptr) return;
    os::PendingFile file(joinPath(folder, contentDigest(sound)));
    file.append(sound);
    file.publish();
}

}  // namespace

DamageOutcome parseDamaged(ByteSpan sound, const std::function<void(const Blob&)>& parse, size_t mutations) {
    constexpr size_t kMostTruncations = 4000;
    parse(Blob::from(Bytes(sound.begin(), sound.end())));
    keepAsFuzzingSeed(sound);
    DamageOutcome outcome;
    for (size_t size = 0; size < sound.size(); size += 1 + sound.size() / kMostTruncations) {
        const bool accepted = accepts(parse, Bytes(sound.data(), sound.data() + size), fmt::format("cut at {}", size));
        ++(accepted ? outcome.truncationsAccepted : outcome.truncationsRefused);
    }
    for (size_t seed = 0; seed < mutations; ++seed) {
        const bool accepted = accepts(parse, mutated(sound, seed), fmt::format("mutation {}", seed));
        ++(accepted ? outcome.mutationsAccepted : outcome.mutationsRefused);
    }
    return outcome;
}

}  // namespace ogrecook::testing
