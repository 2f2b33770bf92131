#include "converters/jobs/compare.h"

#include <cmath>

#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"
#include "formats/image/encode.h"

namespace ogrecook {
namespace {

std::string summaryOf(const Comparison& result, const ImageTolerance& tolerance) {
    if (result.comparedPixels == 0) return "the mask leaves no pixel to compare";
    if (result.largestDifference == 0) return "identical";
    const std::string levels = counted(tolerance.threshold, "level");
    std::string text = fmt::format("no pixel differs by more than {}", levels);
    if (result.differingPixels > 0) {
        text = fmt::format("{} ({:.3g}%) {} by more than {}, by up to {}, within ({}, {}) to ({}, {})",
                           counted(result.differingPixels, "pixel"), result.differingPercent(),
                           result.differingPixels == 1 ? "differs" : "differ", levels, result.largestDifference,
                           result.left, result.top, result.right, result.bottom);
    }
    if (result.forgivenPixels > 0) text += fmt::format(", apart from {} on moved edges", result.forgivenPixels);
    text += fmt::format("; PSNR {:.2f} dB", result.psnr);
    if (result.psnr < tolerance.minPsnr) text += fmt::format(" (below {})", tolerance.minPsnr);
    text += fmt::format(", SSIM {:.4f}", result.ssim);
    if (result.ssim < tolerance.minSsim) text += fmt::format(" (below {})", tolerance.minSsim);
    return text;
}

bool haveSameSize(const Image& a, const Image& b) { return a.width == b.width && a.height == b.height; }

}  // namespace

void addCompareOptions(OptionList& list, CompareOptions& options) {
    ImageTolerance& tolerance = options.tolerance;
    list.between("--threshold", "LEVELS", tolerance.threshold, 0U, 255U,
                 "How far a channel may differ, of 255 (default: 2)");
    list.between("--radius", "PIXELS", tolerance.radius, 0U, kMaxSearchRadius, "How far an edge may move (default: 0)");
    list.value("--max-pixels", "N", tolerance.maxPixels, "How many pixels may differ (default: 0)");
    list.between("--max-percent", "PERCENT", tolerance.maxPercent, 0.0, 100.0,
                 "What share of the pixels may differ (default: 0)");
    list.value("--min-psnr", "DB", tolerance.minPsnr, "Also fail below this PSNR");
    list.between("--min-ssim", "X", tolerance.minSsim, 0.0, 1.0, "Also fail below this SSIM");
    list.value("--mask", "IMAGE", options.mask, "Compare only where this image is white").path();
}

Judgement judgeImages(Job& job, const Image& expected, const Image& actual, const CompareOptions& options,
                      DrawDifference draw) {
    if (!haveSameSize(expected, actual)) {
        return {.summary = fmt::format("the picture is {}x{}, and {}x{} was expected", actual.width, actual.height,
                                       expected.width, expected.height)};
    }
    Image maskImage;
    if (!options.mask.empty()) {
        maskImage = decodeImage(job.read(options.mask).bytes(), options.mask);
        if (!haveSameSize(maskImage, expected)) {
            fail("compare/mask-size", {options.mask},
                 fmt::format("the mask is {}x{}, and the pictures are {}x{}", maskImage.width, maskImage.height,
                             expected.width, expected.height));
        }
    }
    const Image* mask = options.mask.empty() ? nullptr : &maskImage;
    const Comparison result = compareImages(expected, actual, options.tolerance, mask);
    Judgement judgement{result, summaryOf(result, options.tolerance)};
    if (draw == DrawDifference::Always || (draw == DrawDifference::OnFailure && !result.passed)) {
        judgement.difference = differenceImage(expected, actual, options.tolerance, mask);
    }
    return judgement;
}

Value describeJudgement(const Judgement& judgement) {
    Value value = Value::object({{"passed", judgement.passed()}, {"summary", judgement.summary}});
    if (!judgement.comparison) return value;
    const Comparison& result = *judgement.comparison;
    value.set("comparedPixels", result.comparedPixels);
    value.set("differingPixels", result.differingPixels);
    value.set("forgivenPixels", result.forgivenPixels);
    value.set("largestDifference", result.largestDifference);
    value.set("psnr", std::isfinite(result.psnr) ? Value(result.psnr) : Value());
    value.set("ssim", result.ssim);
    return value;
}

Judgement compareFiles(Job& job, const std::string& expected, const std::string& actual, const CompareOptions& options,
                       const std::string& differencePath) {
    const std::string paths[] = {expected, actual};
    const bool writesDifference = !differencePath.empty();
    if (writesDifference && extensionOf(differencePath) != ".png") failUsage("the difference image must be a .png");
    for (const std::string& input : {expected, actual, options.mask}) {
        if (writesDifference && absolutePath(input) == absolutePath(differencePath)) {
            failUsage(fmt::format("the difference image would replace the input '{}'", input));
        }
    }
    Image images[2];
    parallelFor(2, [&](size_t index) { images[index] = decodeImage(job.read(paths[index]).bytes(), paths[index]); });
    Judgement judgement = judgeImages(job, images[0], images[1], options,
                                      writesDifference ? DrawDifference::Always : DrawDifference::Never);
    if (!judgement.difference.pixels.empty()) job.outputs.write(differencePath, encodePng(judgement.difference));
    return judgement;
}

}  // namespace ogrecook
