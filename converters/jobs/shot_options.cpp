#include "converters/jobs/shot_options.h"

#include <algorithm>

#include "formats/base/diagnostic.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

void parsePictureSize(std::string_view text, runtime::Shot& shot) {
    const std::string lower = toLower(text);
    const std::vector<std::string_view> sides = split(lower, 'x');
    const uint32_t width = parseNumber<uint32_t>(sides.front()).value_or(0);
    const uint32_t height = parseNumber<uint32_t>(sides.back()).value_or(0);
    if (sides.size() != 2 || std::min(width, height) == 0 || std::max(width, height) > runtime::kMaxPictureSide)
        failUsage(
            fmt::format("'{}' is not a size such as 640x480, with sides from 1 to {}", text, runtime::kMaxPictureSide));
    shot.width = width;
    shot.height = height;
}

glm::vec3 parsePoint(std::string_view text) {
    const auto [x, y, z] = parseTriple(text);
    return {x, y, z};
}

glm::vec3 parseBackground(std::string_view text) {
    const glm::vec3 colour = parsePoint(text);
    if (colour != glm::clamp(colour, 0.0F, 1.0F))
        failUsage(fmt::format("'{}' is not a colour: each part runs from 0 to 1", text));
    return colour;
}

template <class Enum, size_t kCount>
std::vector<std::pair<std::string, Enum>> choicesNamed(const std::array<std::string_view, kCount>& names) {
    std::vector<std::pair<std::string, Enum>> choices;
    choices.reserve(kCount);
    for (size_t index = 0; index < kCount; ++index) choices.emplace_back(names[index], static_cast<Enum>(index));
    return choices;
}

}  // namespace

void addShotOptions(OptionList& options, runtime::Shot& shot) {
    using Text = std::string_view;
    options.custom(
        "--size", "WxH", [&shot](Text text) { parsePictureSize(text, shot); },
        "The picture's size in pixels (default: 640x480)");
    options.value("--time", "SECONDS", shot.time, "The moment to draw (default: 0)");
    options.value("--animation", "CLIP", shot.animation, "Play this clip, or several: 'Walk:0.7 Wave:0.3'");
    options.value("--camera", "NAME", shot.camera,
                  "Look through this camera (default: the first; with none, frame everything)");
    options.custom(
        "--eye", "X,Y,Z", [&shot](Text text) { shot.eye = parsePoint(text); }, "Put the camera here");
    options.custom(
        "--look-at", "X,Y,Z", [&shot](Text text) { shot.lookAt = parsePoint(text); },
        "Aim the camera here (default with --eye: the middle of the scene)");
    options.checked<float>(
        "--fov-x", "DEGREES", shot.horizontalFieldOfView, [](float degrees) { return degrees > 0 && degrees < 180; },
        "between 0 and 180", "The horizontal field of view");
    options.value("--orbit", "DEGREES", shot.orbit, "Carry the camera round the scene, or round --look-at");
    options.custom(
        "--background", "R,G,B", [&shot](Text text) { shot.background = parseBackground(text); },
        "From 0 to 1 (default: the scene's, else black)");
}

void checkShot(const runtime::Shot& shot) {
    if (shot.eye && shot.eye == shot.lookAt) failUsage("--eye and --look-at are the same point");
}

std::vector<std::pair<std::string, runtime::Backend>> backendChoices() {
    return choicesNamed<runtime::Backend>(runtime::kBackendNames);
}

std::vector<std::pair<std::string, runtime::DeviceKind>> deviceChoices() {
    return choicesNamed<runtime::DeviceKind>(runtime::kDeviceKindNames);
}

}  // namespace ogrecook
