#include "converters/check/baseline.h"

#include <filesystem>

#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/base/value.h"

namespace ogrecook::check {
namespace {

constexpr int kBaselineFormat = 1;

}  // namespace

Baseline::Baseline(std::string_view path) : folder_(folderOf(absolutePath(path))) {}

Baseline::Baseline(std::string_view path, std::string_view text) : Baseline(path) {
    const Value document = parseJson(text, path);
    const int64_t format = document["format"].integer();
    if (format > kBaselineFormat) {
        fail("baseline/invalid", {std::string(path)},
             fmt::format("this baseline has format {}, which needs a later ogrecook", format));
    }
    if (format < 1 || document["findings"].kind() != Value::Kind::Array) {
        fail("baseline/invalid", {std::string(path)}, "this is not a baseline", "--write-baseline makes one");
    }
    for (const Value& entry : document["findings"].items()) {
        counts_[{entry["file"].text(), entry["code"].text(), entry["text"].text()}] += entry["count"].integer();
    }
}

Baseline::Key Baseline::keyOf(const Diagnostic& finding) const {
    const auto file = std::filesystem::path(absolutePath(finding.place.file)).lexically_relative(folder_);
    return {printable(file.generic_string()), finding.code, printable(join(splitWords(finding.sourceLine), " "))};
}

void Baseline::accept(const std::vector<Diagnostic>& findings) {
    const std::lock_guard lock(mutex_);
    for (const Diagnostic& finding : findings) {
        if (finding.fault == Fault::Input) ++counts_[keyOf(finding)];
    }
}

size_t Baseline::dropAccepted(std::vector<Diagnostic>& findings) {
    return std::erase_if(findings, [&](const Diagnostic& finding) {
        const Key key = keyOf(finding);
        const std::lock_guard lock(mutex_);
        const auto found = counts_.find(key);
        return found != counts_.end() && dropped_[key]++ < found->second;
    });
}

std::string Baseline::text() const {
    Value document = Value::object({{"format", kBaselineFormat}});
    Value& list = document.set("findings", Value::array());
    for (const auto& [key, count] : counts_) {
        const auto& [file, code, text] = key;
        list.push(Value::object({{"file", file}, {"code", code}, {"text", text}, {"count", count}}));
    }
    return toJson(document);
}

}  // namespace ogrecook::check
