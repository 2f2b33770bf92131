#include "project/verify/judge_case.h"

#include "formats/base/text.h"
#include "formats/image/decode.h"
#include "formats/image/encode.h"
#include "formats/image/resize.h"

namespace ogrecook::project {
namespace {

// A golden image is a plain PNG with these two text chunks. One without them is accepted too.
constexpr const char* kFormatKeyword = "ogrecook golden format";
constexpr const char* kDriverKeyword = "ogrecook drawn by";
constexpr uint32_t kGoldenFormatVersion = 1;
constexpr uint32_t kThumbnailSide = 160;

std::string recorderOf(const Blob& file, const std::string& path) {
    PngText text = readPngText(file.bytes(), path);
    if (parseNumber<uint32_t>(text[kFormatKeyword]).value_or(0) > kGoldenFormatVersion) {
        fail("verify/newer-format", {path}, "a newer ogrecook recorded this golden image", "install a newer one");
    }
    return text[kDriverKeyword];
}

void recordPicture(Job& job, const Image& picture, const std::string& path, CaseResult& result) {
    const PngText text{{kFormatKeyword, std::to_string(kGoldenFormatVersion)}, {kDriverKeyword, result.drawnBy}};
    job.outputs.write(path, encodePng(picture, PngEffort::Small, text));
    result.verdict = Verdict::Recorded;
    result.finding.message = "recorded " + path;
}

Judgement compareWithGolden(Job& job, const Image& picture, const std::string& path, CaseResult& result) {
    const Blob file = job.read(path);
    const Image expected = decodeImage(file.bytes(), path);
    result.recordedBy = recorderOf(file, path);
    Judgement judgement = judgeImages(job, expected, picture, result.golden->comparing, DrawDifference::OnFailure);
    result.figures = describeJudgement(judgement);
    result.finding.message = judgement.summary;
    if (!judgement.passed()) result.expected = Blob::from(Bytes(file.bytes().begin(), file.bytes().end()));
    return judgement;
}

// An image that does not open is replaced like one that differs, unless that would undo a newer program's work.
bool passesAsItIs(Job& job, const Image& picture, const std::string& path, CaseResult& result) try {
    return job.exists(path) && compareWithGolden(job, picture, path, result).passed();
} catch (const Error& error) {
    if (error.diagnostic().place.file != path || error.diagnostic().code == "verify/newer-format") throw;
    return false;
}

}  // namespace

void judgePicture(Job& job, const Image& picture, bool mayRecord, CaseResult& result) {
    const std::string path = result.golden->imagePath(result.backend);
    result.verdict = Verdict::Passed;
    if (mayRecord) {
        if (!passesAsItIs(job, picture, path, result)) recordPicture(job, picture, path, result);
        if (!result.expected.empty()) result.actual = Blob::from(encodePng(picture));
        return;
    }
    if (!job.exists(path)) {
        result.finding = {.code = "verify/no-golden",
                          .message = "there is no golden image " + path,
                          .hint = "look at the report, then record it with --update"};
    } else {
        const Judgement judgement = compareWithGolden(job, picture, path, result);
        if (judgement.passed()) return;
        result.finding.code = "verify/different";
        if (!result.recordedBy.empty() && result.recordedBy != result.drawnBy) {
            result.finding.message +=
                fmt::format("; recorded by {}, but drawn by {}", result.recordedBy, result.drawnBy);
        }
        if (judgement.comparison) result.difference = Blob::from(encodePng(judgement.difference));
    }
    result.verdict = Verdict::Failed;
    result.actual = Blob::from(encodePng(picture));
}

Blob thumbnailOf(const Image& picture) {
    Image small = halveImage(picture);
    while (std::max(small.width, small.height) > kThumbnailSide) small = halveImage(small);
    return Blob::from(encodePng(small));
}

}  // namespace ogrecook::project
