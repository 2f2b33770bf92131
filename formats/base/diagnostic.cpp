#include "formats/base/diagnostic.h"

#include <fmt/compile.h>

#include <algorithm>

namespace ogrecook {

std::string_view toString(Severity severity) {
    switch (severity) {
        case Severity::Note: return "note";
        case Severity::Warning: return "warning";
        case Severity::Error: break;
    }
    return "error";
}

std::string positionSuffix(const Place& place) {
    if (place.line == 0) return place.offset ? fmt::format(": byte {}", *place.offset) : "";
    return place.column > 0 ? fmt::format(FMT_COMPILE(":{}:{}"), place.line, place.column)
                            : fmt::format(":{}", place.line);
}

std::string toString(const Place& place) { return place.file + positionSuffix(place); }

std::string toString(const Diagnostic& diagnostic) {
    const std::string place = toString(diagnostic.place);
    return fmt::format("{}: {}: {} [{}]", place.empty() ? "ogrecook" : place, toString(diagnostic.severity),
                       diagnostic.message, diagnostic.code);
}

Error::Error(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)), text_(toString(diagnostic_)) {}

void fail(std::string_view code, Place place, std::string message, std::string hint) {
    throw Error({Severity::Error, std::string(code), std::move(place), std::move(message), std::move(hint)});
}

void failUsage(std::string message, std::string hint) {
    throw Error(
        {.code = "usage/invalid", .message = std::move(message), .hint = std::move(hint), .fault = Fault::Usage});
}

void failEnvironment(std::string_view code, Place place, std::string message, std::string hint) {
    throw Error({.code = std::string(code),
                 .place = std::move(place),
                 .message = std::move(message),
                 .hint = std::move(hint),
                 .fault = Fault::Environment});
}

void Diagnostics::add(Diagnostic diagnostic) {
    const std::lock_guard lock(mutex_);
    items_.push_back(std::move(diagnostic));
}

void Diagnostics::append(const Diagnostics& other) {
    const std::lock_guard lock(mutex_);
    items_.insert(items_.end(), other.items_.begin(), other.items_.end());
}

void Diagnostics::error(std::string_view code, Place place, std::string message, std::string hint) {
    add({Severity::Error, std::string(code), std::move(place), std::move(message), std::move(hint)});
}

void Diagnostics::warning(std::string_view code, Place place, std::string message, std::string hint) {
    add({Severity::Warning, std::string(code), std::move(place), std::move(message), std::move(hint)});
}

void Diagnostics::note(std::string_view code, Place place, std::string message, std::string hint) {
    add({Severity::Note, std::string(code), std::move(place), std::move(message), std::move(hint)});
}

size_t Diagnostics::count(Severity severity) const {
    return std::count_if(items_.begin(), items_.end(),
                         [&](const Diagnostic& item) { return item.severity == severity; });
}

size_t Diagnostics::count(std::string_view code) const {
    return std::count_if(items_.begin(), items_.end(), [&](const Diagnostic& item) { return item.code == code; });
}

Fault Diagnostics::fault() const {
    Fault gravest = Fault::None;
    for (const Diagnostic& item : items_) {
        if (item.severity == Severity::Error) gravest = std::max(gravest, item.fault);
    }
    return gravest;
}

Diagnostic outOfMemory(std::string file) {
    return {.code = "system/out-of-memory",
            .place = {std::move(file)},
            .message = "out of memory",
            .fault = Fault::Environment};
}

}  // namespace ogrecook
