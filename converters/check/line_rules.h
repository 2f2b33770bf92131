#pragma once

// The rules for single lines: keywords, values, versions, and lines that undo each other.

#include "converters/check/script_report.h"
#include "formats/script/reading.h"

namespace ogrecook::check {

class LineChecker {
public:
    void checkLines(const script::Object& object, const Context& context);
    // The words of a header that follow the name and the type.
    void checkHeader(const script::Object& object, const script::Form& form, script::Words values,
                     const Context& context);

private:
    struct Line;
    struct Setting {
        const script::KeywordRule* rule;
        std::string_view key;
        const script::Statement* origin;
    };

    const script::Form* checkValues(Line line, std::span<const script::Form* const> forms);
    void reportMisfit(const Line& line, std::span<const script::Form* const> forms, const script::Reading& reading);
    void reportRepeats(const Context& context);

    script::ValueReader reader_;
    std::vector<Setting> settings_;
};

}  // namespace ogrecook::check
