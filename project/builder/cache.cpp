#include "project/builder/cache.h"

#include <algorithm>

#include "formats/base/hash.h"
#include "formats/base/paths.h"
#include "project/builder/state.h"

namespace ogrecook::project {
namespace {

Blob readVerified(const std::string& path, std::string_view digest) {
    Blob bytes = os::readFile(path);
    if (contentDigest(bytes.bytes()) != digest) fail("build/bad-digest", {path}, "the file does not match its digest");
    return bytes;
}

void storeUnlessSound(const std::string& path, const Blob& bytes) {
    if (!isFile(path) || os::readFile(path) != bytes) replaceFile(path, bytes.bytes());
}

}  // namespace

Cache::Cache(const std::string& folder, FileDigests& digests) : folder_(joinPath(folder, "v1")), digests_(digests) {
    // Tells backup programs, and our own searches, to pass the folder by.
    const std::string tag = joinPath(folder_, "CACHEDIR.TAG");
    if (!isFile(tag)) replaceFile(tag, asBytes(std::string_view("Signature: 8a477f597d28d172789f06886806bc55\n")));
}

std::string Cache::pathOf(std::string_view kind, std::string_view digest) const {
    return fmt::format("{}/{}/{:.2}/{}", folder_, kind, digest, digest.substr(std::min<size_t>(2, digest.size())));
}

std::string Cache::jobFolder(std::string_view task, const std::string& input, const Expectation& expected) const {
    const std::string_view content = input.empty() ? "" : digests_.of(input);
    return pathOf("jobs",
                  contentDigest(asBytes(fmt::format("{} {} {} {}", expected.tool, expected.options, content, task))));
}

std::optional<Cache::Hit> Cache::tryEntry(const std::string& path, std::string_view task,
                                          const Expectation& expected) const try {
    Hit hit{decodeRecord(readVerified(path, fileNameOf(path)))};
    if (hit.record.task != task || !whyResultDiffers(hit.record, expected, digests_).empty()) return std::nullopt;
    for (const Fact& output : hit.record.outputs) {
        hit.outputs.push_back(readVerified(pathOf("files", output.value), output.value));
    }
    return hit;
} catch (const Error&) {
    return std::nullopt;
}

std::optional<Cache::Hit> Cache::find(std::string_view task, const std::string& input,
                                      const Expectation& expected) const {
    const std::string folder = jobFolder(task, input, expected);
    if (!isFolder(folder)) return std::nullopt;
    for (const std::string& name : listFiles(folder)) {
        if (auto hit = tryEntry(joinPath(folder, name), task, {expected.tool, expected.options})) return hit;
    }
    return std::nullopt;
}

void Cache::store(const Record& record, const std::string& input) const {
    const auto isUnknown = [](const Fact& file) { return file.value == kUnknownDigest; };
    if (std::any_of(record.inputs.begin(), record.inputs.end(), isUnknown)) return;
    for (const Fact& output : record.outputs) {
        storeUnlessSound(pathOf("files", output.value), readVerified(std::string(output.subject), output.value));
    }
    const std::string folder = jobFolder(record.task, input, {record.tool, record.options});
    storeUnlessSound(joinPath(folder, contentDigest(record.bytes.bytes())), record.bytes);
}

}  // namespace ogrecook::project
