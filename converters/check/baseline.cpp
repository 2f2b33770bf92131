#include "converters/check/baseline.h"

#include <filesystem>
#include <map>

#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/base/value.h"

namespace ogrecook::check {
namespace {

constexpr int kBaselineFormat = 1;

using BaselineKey = std::tuple<std::string, std::string, std::string>;

class BaselineKeys {
public:
    explicit BaselineKeys(std::string_view baselinePath) : folder_(folderOf(absolutePath(baselinePath))) {}

    BaselineKey of(const Diagnostic& finding) {
        if (finding.place.file != file_) {
            file_ = finding.place.file;
            relative_ = printable(std::filesystem::path(absolutePath(file_)).lexically_relative(folder_).generic_string());
        }
        return {relative_, finding.code, printable(join(splitWords(finding.sourceLine), " "))};
    }

private:
    std::filesystem::path folder_;
    std::string file_;
    std::string relative_;
};

}  // namespace

std::string writeBaseline(const std::vector<Diagnostic>& findings, std::string_view baselinePath) {
    BaselineKeys keys(baselinePath);
    std::map<BaselineKey, size_t> counts;
    for (const Diagnostic& finding : findings) ++counts[keys.of(finding)];
    Value document = Value::object({{"format", kBaselineFormat}});
    Value& list = document.set("findings", Value::array());
    for (const auto& [key, count] : counts) {
        const auto& [file, code, text] = key;
        list.push(Value::object({{"file", file}, {"code", code}, {"text", text}, {"count", count}}));
    }
    return toJson(document);
}

size_t applyBaseline(std::vector<Diagnostic>& findings, std::string_view baseline, std::string_view baselinePath) {
    const Value document = parseJson(baseline, baselinePath);
    const Place place{std::string(baselinePath)};
    if (document["format"].integer() > kBaselineFormat) {
        fail("baseline/invalid", place, fmt::format("this baseline has format {}, which needs a later ogrecook", document["format"].integer()));
    }
    if (document["format"].integer() < 1 || document["findings"].kind() != Value::Kind::Array) {
        fail("baseline/invalid", place, "this is not a baseline", "--write-baseline makes one");
    }
    std::map<BaselineKey, int64_t> allowed;
    for (const Value& entry : document["findings"].items()) {
        allowed[{entry["file"].text(), entry["code"].text(), entry["text"].text()}] += entry["count"].integer();
    }
    BaselineKeys keys(baselinePath);
    return std::erase_if(findings, [&](const Diagnostic& finding) {
        const auto found = allowed.find(keys.of(finding));
        return finding.fault == Fault::Input && found != allowed.end() && found->second-- > 0;
    });
}

}  // namespace ogrecook::check
