#include "formats/base/options.h"

#include <cmath>

#include "formats/base/diagnostic.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

template <class T>
T optionNumber(std::string_view text, std::string_view expected) {
    const std::optional<T> number = parseNumber<T>(trim(text));
    if (!number || !std::isfinite(static_cast<double>(*number)))
        failUsage(fmt::format("'{}' is not {}", text, expected));
    return *number;
}

}  // namespace

Option& Option::repeated() {
    arity = Arity::Repeated;
    return *this;
}

Option& Option::path() {
    isPath = true;
    return *this;
}

void parseOptionValue(std::string_view text, bool& target) {
    if (text != "true" && text != "false") failUsage(fmt::format("'{}' is neither true nor false", text));
    target = text == "true";
}

void parseOptionValue(std::string_view text, int& target) { target = optionNumber<int>(text, "a whole number"); }

void parseOptionValue(std::string_view text, uint32_t& target) {
    target = optionNumber<uint32_t>(text, "a whole number of 0 or more");
}

void parseOptionValue(std::string_view text, float& target) { target = optionNumber<float>(text, "a number"); }

void parseOptionValue(std::string_view text, double& target) { target = optionNumber<double>(text, "a number"); }

void parseOptionValue(std::string_view text, std::string& target) { target = text; }

void parseOptionValue(std::string_view text, EngineVersion& target) {
    const auto version = parseEngineVersion(text);
    if (!version) failUsage(fmt::format("'{}' is not a version of OGRE", text), "use 0.9, 1.0 to 1.12, 13 or 14");
    target = *version;
}

std::vector<float> parseNumberList(std::string_view text) {
    std::vector<float> numbers;
    for (const std::string_view part : split(text, ',')) parseOptionValue(part, numbers.emplace_back());
    return numbers;
}

std::array<float, 3> parseTriple(std::string_view text) {
    const std::vector<float> numbers = parseNumberList(text);
    if (numbers.size() != 3) failUsage(fmt::format("'{}' is not three numbers between commas", text));
    return {numbers[0], numbers[1], numbers[2]};
}

Option& OptionList::custom(std::string_view names, std::string_view valueName,
                           std::function<void(std::string_view)> set, std::string_view help) {
    Option option{.valueName = std::string(valueName), .help = std::string(help), .set = std::move(set)};
    for (const std::string_view name : split(names, ',')) {
        if (name.starts_with("--")) {
            option.name = name.substr(2);
        } else {
            option.letter = name.at(1);
        }
    }
    return options_.emplace_back(std::move(option));
}

Option& OptionList::flag(std::string_view names, bool& target, std::string_view help) {
    Option& option = value(names, "", target, help);
    option.arity = Option::Arity::Flag;
    return option;
}

Option& OptionList::list(std::string_view names, std::string_view valueName, std::vector<std::string>& target,
                         std::string_view help) {
    const auto add = [&target](std::string_view text) { target.emplace_back(text); };
    return custom(names, valueName, add, help).repeated();
}

std::string OptionList::rangeText(double least, double most) { return fmt::format("from {} to {}", least, most); }

Option& OptionList::oneOf(std::string_view names, const std::vector<std::string>& words,
                          const std::function<void(size_t)>& pick, std::string_view help) {
    const auto set = [words, pick](std::string_view text) {
        for (size_t index = 0; index < words.size(); ++index) {
            if (equalsIgnoringCase(words[index], text)) return pick(index);
        }
        failUsage(fmt::format("'{}' is not one of {}", text, join(words, ", ")));
    };
    Option& option = custom(names, join(words, "|"), set, help);
    option.choices = words;
    return option;
}

const Option* OptionList::find(std::string_view name) const {
    for (const Option& option : options_) {
        if (option.name == name) return &option;
    }
    return nullptr;
}

}  // namespace ogrecook
