#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <exception>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ogrecook {

enum class Severity { Note, Warning, Error };

// Whose fault an error is. The values are the program's exit statuses.
enum class Fault { None = 0, Input = 1, Usage = 2, Environment = 3 };

struct Place {
    std::string file;
    uint32_t line = 0;    // from 1; 0 where there is none
    uint32_t column = 0;  // from 1; 0 where there is none
    std::optional<uint64_t> offset;

    static Place atByte(std::string_view file, uint64_t offset) { return {std::string(file), 0, 0, offset}; }
    bool operator==(const Place&) const = default;
};

struct RelatedPlace {
    Place place;
    std::string message;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string code;  // stable, of the form group/name
    Place place;
    std::string message;
    std::string hint;        // what to do about it
    std::string sourceLine;  // shown with a caret under `place.column`
    uint32_t width = 1;      // columns that the caret covers
    std::vector<RelatedPlace> related;
    Fault fault = Fault::Input;  // counts for errors only
};

std::string_view toString(Severity severity);
// "file", "file:3:7" or "file: byte 120".
std::string toString(const Place& place);
// The part of that after the file.
std::string positionSuffix(const Place& place);
// One line: "file:3:7: error: message [group/name]".
std::string toString(const Diagnostic& diagnostic);

// The one exception type: work on this file cannot go on.
class Error : public std::exception {
public:
    explicit Error(Diagnostic diagnostic);
    const char* what() const noexcept override { return text_.c_str(); }
    const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
    std::string text_;
};

[[noreturn]] void fail(std::string_view code, Place place, std::string message, std::string hint = {});
[[noreturn]] void failUsage(std::string message, std::string hint = {});
[[noreturn]] void failEnvironment(std::string_view code, Place place, std::string message, std::string hint = {});
Diagnostic outOfMemory(std::string file);

// Collects what does not stop the work. Any thread may add; the order is that of arrival, so parallel tasks keep a
// sink each and append them in order.
class Diagnostics {
public:
    Diagnostics() = default;
    Diagnostics(Diagnostics&& other) noexcept : items_(std::move(other.items_)) {}

    void add(Diagnostic diagnostic);
    void append(const Diagnostics& other);
    void error(std::string_view code, Place place, std::string message, std::string hint = {});
    void warning(std::string_view code, Place place, std::string message, std::string hint = {});
    void note(std::string_view code, Place place, std::string message, std::string hint = {});

    const std::vector<Diagnostic>& items() const { return items_; }
    size_t count(Severity severity) const;
    size_t count(std::string_view code) const;
    bool hasErrors() const { return count(Severity::Error) > 0; }
    // The gravest fault among the errors.
    Fault fault() const;

private:
    std::vector<Diagnostic> items_;
    std::mutex mutex_;
};

}  // namespace ogrecook
