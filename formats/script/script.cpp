#include "formats/script/script.h"

#include <algorithm>

#include "formats/script/inheritance.h"

namespace ogrecook::script {
namespace {

void makeVisible(Script& script, const Import& import) {
    const bool known = std::ranges::any_of(script.visible, [&](const Import& other) {
        return other.script == import.script && (other.target == "*" || other.target == import.target);
    });
    if (known) return;
    script.visible.push_back(import);
    script.variables.insert(import.script->variables.begin(), import.script->variables.end());
}

void followImports(Script& script, Surroundings& surroundings) {
    for (Import& import : script.imports) {
        import.script = surroundings.import(import.file.text);
        script.lacksImport |= !import.script || import.script->importsLoop || import.script->lacksImport;
        if (!import.script) continue;
        if (import.script->importsLoop) {
            script.importsLoop = true;
            script.findings.push_back(
                {Severity::Error, "inherit/import-loop", import.origin->spanOf(import.file),
                 fmt::format("the imports of '{}' go round in a circle, or on too far", import.file.text),
                 "move what the files share into one that imports neither"});
            continue;
        }
        if (import.target != "*" && !import.script->lastNamed.contains(import.target)) {
            script.findings.push_back({Severity::Error, "ref/import", import.origin->spanOf({import.target}),
                                       fmt::format("'{}' has no object '{}'", import.file.text, import.target)});
            script.lacksImport = true;
            continue;
        }
        makeVisible(script, import);
        for (const Import& further : import.script->visible) makeVisible(script, further);
    }
}

}  // namespace

void linkScript(Script& script, EngineVersion version, Surroundings& surroundings) {
    followImports(script, surroundings);
    applyInheritance(script, version, surroundings);
}

}  // namespace ogrecook::script
