#include "converters/check/script_report.h"

namespace ogrecook::check {

using script::Standing;

Finding& Context::add(Severity severity, std::string_view code, Span at, std::string message, std::string hint) const {
    // An heir that makes the mistake real reports it again, as an error.
    if (abstract) severity = std::min(severity, Severity::Warning);
    Finding& finding = report.findings.emplace_back(Finding{severity, code, at, std::move(message), std::move(hint)});
    noteHeir(finding, top);
    return finding;
}

Reference* Context::refer(std::string_view kind, std::string_view name, Span at) const {
    if (abstract) return nullptr;
    return &report.references.emplace_back(
        Reference{kind, name, at, top.encloses(at) ? Span() : top.nameSpan(), {}, position});
}

Finding* Context::judgeLifetime(const script::Lifetime& lifetime, Span at, std::string_view what) const {
    const Standing standing = lifetime.standingIn(version);
    if (standing == Standing::Current) return nullptr;
    if (standing == Standing::TooNew) {
        return &add(Severity::Error, "version/too-new", at,
                    fmt::format("{} needs OGRE {}, and the target is {}", what, lifetime.sinceText, toString(version)));
    }
    std::string hint(lifetime.advice);
    if (standing == Standing::Deprecated) {
        return &add(Severity::Warning, "version/deprecated", at,
                    fmt::format("{} is deprecated since OGRE {}", what, lifetime.deprecatedText), std::move(hint));
    }
    return &add(Severity::Error, "version/removed", at,
                fmt::format("{} was removed in OGRE {}{}", what, lifetime.removedText,
                            lifetime.becomes ? "" : ", and has no modern form"),
                std::move(hint));
}

}  // namespace ogrecook::check
