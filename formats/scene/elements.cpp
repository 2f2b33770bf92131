#include "formats/scene/elements.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "formats/base/text.h"

namespace ogrecook::scene {

void ElementChecker::expectChildren(XmlElement parent, Names known) {
    for (const XmlElement child : parent) {
        if (std::find(known.begin(), known.end(), child.name()) != known.end()) continue;
        std::string message = fmt::format("<{}> inside <{}> is ignored", child.name(), parent.name());
        if (!reported_.insert(message).second) continue;
        diagnostics_.warning("scene/unknown-element", child.place(), std::move(message),
                             didYouMean(child.name(), {known.begin(), known.size()}));
    }
}

XmlElement childAmong(XmlElement parent, Names spellings) {
    for (const std::string_view name : spellings) {
        if (const XmlElement child = parent.child(name)) return child;
    }
    return {};
}

float realAmong(XmlElement element, Names spellings, float fallback) {
    for (const std::string_view name : spellings) {
        if (element.find(name)) return element.real(name);
    }
    return fallback;
}

size_t readChoice(XmlElement element, std::string_view attribute, Names words) {
    const std::string_view value = element.text(attribute, *words.begin());
    const auto* found = std::find_if(words.begin(), words.end(),
                                     [&](std::string_view word) { return equalsIgnoringCase(word, value); });
    if (found == words.end()) element.failValue(attribute, "one of " + join(words, ", "));
    return found - words.begin();
}

Vec3 readVector(XmlElement element, Vec3 fallback) {
    if (!element) return fallback;
    return {element.real("x", 0), element.real("y", 0), element.real("z", 0)};
}

Vec3 readDirection(XmlElement element, Vec3 fallback) {
    const Vec3 direction = readVector(element, fallback);
    if (!std::isnormal(glm::length(direction)))
        element.fail("scene/no-direction", fmt::format("<{}> points nowhere", element.name()));
    return direction;
}

Vec4 readColour(XmlElement element, Vec4 fallback) {
    if (!element) return fallback;
    return {element.real("r", 0), element.real("g", 0), element.real("b", 0), element.real("a", 1)};
}

Quat readRotation(XmlElement element) {
    if (!element) return {1, 0, 0, 0};
    const auto turn = [&](std::string_view attribute, Vec3 axis) {
        return glm::angleAxis(glm::radians(element.real(attribute, 0)), axis);
    };
    Quat rotation;
    if (element.find("axisX")) {
        const Vec3 axis{element.real("axisX"), element.real("axisY", 0), element.real("axisZ", 0)};
        rotation = turn("angle", axis == Vec3(0) ? axis : glm::normalize(axis));
    } else if (element.find("angleX") || element.find("angleY") || element.find("angleZ")) {
        rotation = turn("angleX", {1, 0, 0}) * turn("angleY", {0, 1, 0}) * turn("angleZ", {0, 0, 1});
    } else {
        rotation = {realAmong(element, {"qw", "w"}, 0), realAmong(element, {"qx", "x"}, 0),
                    realAmong(element, {"qy", "y"}, 0), realAmong(element, {"qz", "z"}, 0)};
    }
    return std::isnormal(glm::length(rotation)) ? glm::normalize(rotation) : Quat(1, 0, 0, 0);
}

Transform readTransform(XmlElement owner) {
    return {readVector(childAmong(owner, {"position", "translation"}), Vec3(0)),
            readRotation(childAmong(owner, {"rotation", "quaternion"})), readVector(owner.child("scale"), Vec3(1))};
}

Properties readProperties(XmlElement owner) {
    Properties properties;
    const XmlElement userData = owner.child("userData");
    if (!userData) return properties;
    for (const XmlElement child : userData) {
        if (child.name() != "property") continue;
        properties.push_back({std::string(child.text("name")), std::string(child.text("data", "")), child.place()});
    }
    return properties;
}

float readOpeningAngle(XmlElement element, std::string_view attribute, float fallback) {
    constexpr float kRoundedPi = 3.1416F;
    const float angle = element.real(attribute, fallback);
    if (angle < 0 || angle > 360) element.failValue(attribute, "an angle from 0 to 360 degrees");
    return angle <= kRoundedPi ? angle : glm::radians(angle);
}

}  // namespace ogrecook::scene
