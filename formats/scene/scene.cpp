#include "formats/scene/scene.h"

#include <algorithm>
#include <cmath>

#include "formats/base/text.h"

namespace ogrecook::scene {

bool Property::flag() const {
    if (const std::optional<bool> flag = parseFlag(trim(data))) return *flag;
    refuse("true or false");
}

std::vector<float> Property::reals() const {
    std::string spaced = data;
    std::replace(spaced.begin(), spaced.end(), ',', ' ');
    std::vector<float> numbers;
    for (const std::string_view word : splitWords(spaced)) {
        const std::optional<float> number = parseNumber<float>(word);
        if (!number || !std::isfinite(*number)) refuse(fmt::format("a number in place of '{}'", word));
        numbers.push_back(*number);
    }
    return numbers;
}

std::vector<float> Property::reals(size_t count) const {
    std::vector<float> numbers = reals();
    if (numbers.size() != count) refuse(fmt::format("{}, not {}", counted(count, "number"), numbers.size()));
    return numbers;
}

void Property::refuse(std::string_view expected) const {
    fail("scene/bad-property", place, fmt::format("the property '{}' needs {}", name, expected));
}

const Property* findProperty(const Properties& properties, std::string_view name) {
    const auto found = std::find_if(properties.rbegin(), properties.rend(),
                                    [&](const Property& property) { return property.name == name; });
    return found == properties.rend() ? nullptr : &*found;
}

}  // namespace ogrecook::scene
