#include <algorithm>

#include "formats/base/base64.h"
#include "formats/base/text.h"
#include "project/verify/reports.h"

namespace ogrecook {

std::string_view reportPageTemplate();

namespace project {
namespace {

std::string imageElement(const Blob& png, std::string_view role) {
    return fmt::format(R"(<img class="{0}" alt="{0}" src="data:image/png;base64,{1}">)", role,
                       encodeBase64(png.bytes()));
}

std::string figureElement(const Blob& png, std::string_view role) {
    if (png.empty()) return {};
    return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", role, imageElement(png, role));
}

std::string detailRow(std::string_view label, std::string_view text) {
    return text.empty() ? "" : fmt::format("<dt>{}</dt><dd>{}</dd>", label, escapeMarkup(text));
}

// The page's script adds the slider, from the two pictures that are here already.
std::string changeSection(const CaseResult& result) {
    return fmt::format(
        "<section class=\"change\"><h2>{} <span class=\"badge {}\">{} {}</span></h2>\n<p>{}</p>\n<dl>{}{}{}{}</dl>\n"
        "<div class=\"pictures\">{}{}{}</div></section>\n",
        escapeMarkup(result.golden->name), toString(result.verdict), toString(result.backend), toString(result.verdict),
        escapeMarkup(result.finding.message), detailRow("Hint", result.finding.hint),
        detailRow("Pack", result.golden->pack), detailRow("Recorded by", result.recordedBy),
        detailRow("Drawn by", result.drawnBy), figureElement(result.expected, "expected"),
        figureElement(result.actual, "actual"), figureElement(result.difference, "difference"));
}

bool showsChange(const CaseResult& result) { return result.verdict == Verdict::Failed || !result.expected.empty(); }

// One case on all its backends.
std::string overviewCard(std::span<const CaseResult> results) {
    std::string picture;
    std::string badges;
    std::string notes;
    for (const CaseResult& result : results) {
        if (!result.thumbnail.empty()) picture = imageElement(result.thumbnail, "thumbnail");
        badges += fmt::format(R"(<span class="badge {}" title="{}">{} {}</span> )", toString(result.verdict),
                              escapeMarkup(result.finding.message), toString(result.backend), toString(result.verdict));
        if (result.verdict == Verdict::Skipped) notes = escapeMarkup(result.finding.message);
    }
    return fmt::format("<li><div class=\"frame\">{}</div><h3>{}</h3>{}<p>{}</p></li>\n", picture,
                       escapeMarkup(results.front().golden->name), badges, notes);
}

// Each device once, so that a change of driver shows even while everything passes.
std::string driverList(const std::vector<CaseResult>& results) {
    std::set<std::pair<std::string_view, std::string_view>> drivers;
    for (const CaseResult& result : results) {
        drivers.emplace("Drawn by", result.drawnBy);
        drivers.emplace("Recorded by", result.recordedBy);
    }
    std::string rows;
    for (const auto& [label, driver] : drivers) rows += detailRow(label, driver);
    return "<dl>" + rows + "</dl>\n";
}

}  // namespace

std::string htmlReport(const std::vector<CaseResult>& results) {
    const bool failed = countVerdicts(results, Verdict::Failed) > 0;
    std::string body = fmt::format("<h1 class=\"{}\">Golden images: {}</h1>\n{}", failed ? "failed" : "passed",
                                   summaryOf(results), driverList(results));
    for (const Verdict verdict : {Verdict::Failed, Verdict::Recorded}) {
        for (const CaseResult& result : results) {
            if (result.verdict == verdict && showsChange(result)) body += changeSection(result);
        }
    }
    body += "<h2>All cases</h2>\n<ul class=\"overview\">\n";
    for (auto begin = results.begin(); begin != results.end();) {
        const auto end =
            std::find_if(begin, results.end(), [&](const CaseResult& each) { return each.golden != begin->golden; });
        body += overviewCard({begin, end});
        begin = end;
    }
    body += "</ul>\n";

    std::string page(reportPageTemplate());
    return page.insert(page.find("</main>"), body);
}

}  // namespace project
}  // namespace ogrecook
