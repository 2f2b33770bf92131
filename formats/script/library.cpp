#include "formats/script/library.h"

#include <algorithm>
#include <set>

#include "formats/base/text.h"
#include "formats/script/normalise.h"
#include "formats/script/script.h"

namespace ogrecook::script {
namespace {

constexpr size_t kMaxImportDepth = 200;

bool defines(const Object& object, std::string_view kind) {
    return !object.isAbstract && object.isKnown() && object.rule->defines == kind;
}

FileKind usualFileKind(std::string_view kind) {
    if (kind == "program") return FileKind::Program;
    if (kind == "particle_system") return FileKind::Particle;
    if (kind == "compositor") return FileKind::Compositor;
    if (kind == "font") return FileKind::Font;
    return kind.starts_with("overlay") ? FileKind::Overlay : FileKind::Material;
}

}  // namespace

class Library::Shelf : public Surroundings {
public:
    Shelf(ScriptFiles files, EngineVersion version, const Grammar& grammar)
        : files_(std::move(files)), version_(version), grammar_(grammar) {
        loop_.importsLoop = true;
    }

    std::mutex mutex;

    const Object* find(std::string_view kind, std::string_view name, Diagnostics& diagnostics) {
        const auto definition = search(kind, name, [&](const Object& object) { return defines(object, kind); });
        if (!definition) return nullptr;
        const auto [entry, isNew] = prepared_.try_emplace(definition->object);
        Prepared& prepared = entry->second;
        if (isNew) prepare(*definition, prepared);
        for (const Finding& finding : prepared.findings) diagnostics.add(toDiagnostic(finding));
        return &prepared.object;
    }

    std::vector<std::string_view> namesOf(std::string_view kind, std::string_view fileName) {
        std::vector<std::string_view> names;
        const auto collect = [&](const std::string& name) {
            const Script& script = fileNamed(name).script;
            if (name == fileName && !script.findings.empty() && script.findings.front().code == "syntax/encoding") {
                throw Error(toDiagnostic(script.findings.front()));
            }
            for (const Object& object : script.objects) {
                if (defines(object, kind)) names.push_back(object.name);
            }
        };
        for (const std::string_view extension : kScriptExtensions) {
            for (const std::string& name : files_.candidates(extension, "")) {
                if (fileName.empty() || name == fileName) collect(name);
            }
        }
        return names;
    }

    const Script* import(std::string_view name) override {
        const std::string located = files_.locate(name);
        if (located.empty()) return nullptr;
        if (fileKindOf(located) == FileKind::Other) included_.insert(located);
        return &linked(fileNamed(located));
    }

    const Object* findParent(const Object& child, std::string_view name) override {
        return findParent(child.keyword, name);
    }

    const Object* findParent(std::string_view keyword, std::string_view name) {
        const auto found = search(keyword, name, [&](const Object& object) { return object.keyword == keyword; });
        return found ? found->object : nullptr;
    }

private:
    enum class Stage { Unlinked, Linking, Linked };

    struct File {
        File(const std::string& name, Blob text, const Grammar& grammar, EngineVersion version)
            : source(name, std::move(text)), script(readScript(source, grammar, version)) {
            for (const Object& object : script.objects) named[object.name].push_back(&object);
            for (const Object& object : script.objects) {
                if (object.compiledName() != object.name) named[object.compiledName()].push_back(&object);
            }
        }

        Source source;
        Script script;
        std::unordered_map<std::string_view, std::vector<const Object*>> named;
        Stage stage = Stage::Unlinked;
    };

    struct Definition {
        const Object* object;
        File* file;
    };

    struct Prepared {
        Object object;
        Findings findings;
    };

    File& fileNamed(const std::string& name) {
        const auto known = parsed_.find(name);
        if (known != parsed_.end()) return known->second;
        return parsed_.try_emplace(name, name, files_.read(name), grammar_, version_).first->second;
    }

    const Script& linked(File& file) {
        Script& script = file.script;
        if (file.stage == Stage::Linked) return script;
        if (file.stage == Stage::Linking || depth_ == kMaxImportDepth) return loop_;
        file.stage = Stage::Linking;
        ++depth_;
        linkScript(script, version_, *this);
        --depth_;
        file.stage = Stage::Linked;
        return script;
    }

    // Looks in the usual kind of file first. The object that it returns has inherited from its parents.
    template <class Wanted>
    std::optional<Definition> search(std::string_view kind, std::string_view name, Wanted wanted) {
        std::array extensions = kScriptExtensions;
        const auto usual = extensions.begin() + static_cast<int>(usualFileKind(kind));
        std::rotate(extensions.begin(), usual, usual + 1);
        for (const std::string_view extension : extensions) {
            std::vector<std::string> fileNames = files_.candidates(extension, name);
            if (extension == extensions.back()) fileNames.insert(fileNames.end(), included_.begin(), included_.end());
            for (const std::string& fileName : fileNames) {
                File& file = fileNamed(fileName);
                const auto namesakes = file.named.find(name);
                if (namesakes == file.named.end()) continue;
                const auto found =
                    std::ranges::find_if(namesakes->second, [&](const Object* each) { return wanted(*each); });
                if (found != namesakes->second.end() && &linked(file) != &loop_) return Definition{*found, &file};
            }
        }
        return std::nullopt;
    }

    void prepare(const Definition& definition, Prepared& prepared) {
        const Script& script = definition.file->script;
        prepared.object = *definition.object;
        for (const MissingParent& missing : script.missingParents) {
            if (!prepared.object.encloses(missing.child->start())) continue;
            prepared.findings.push_back({Severity::Warning, "ref/parent", missing.child->spanOf({missing.name}),
                                         fmt::format("the parent '{}' is not found", missing.name)});
        }
        for (const Finding& finding : script.findings) {
            if (finding.code.starts_with("inherit/") && prepared.object.encloses(finding.at)) {
                prepared.findings.push_back(finding);
            }
        }
        expandVariables(prepared.object, script.variables, arena_, expandedWords_, prepared.findings);
        normalise(prepared.object, grammar_, version_, arena_, prepared.findings);
        // The engine goes on after all of these.
        for (Finding& finding : prepared.findings) finding.severity = Severity::Warning;
    }

    ScriptFiles files_;
    EngineVersion version_;
    const Grammar& grammar_;
    std::unordered_map<std::string, File> parsed_;
    std::set<std::string> included_;  // imported so far, and of no script's extension
    std::unordered_map<const Object*, Prepared> prepared_;
    Arena arena_;
    size_t expandedWords_ = 0;
    Script loop_;
    size_t depth_ = 0;
};

ScriptFiles oneScriptFile(std::string name, Blob text) {
    return {[name = std::move(name)](std::string_view extension, std::string_view /*wanted*/) {
                return std::vector<std::string>(endsWithIgnoringCase(name, extension) ? 1 : 0, name);
            },
            [](std::string_view /*import*/) { return std::string(); },
            [text = std::move(text)](const std::string& /*name*/) { return text; }};
}

Library::Library(ScriptFiles files, EngineVersion version, const Grammar* grammar)
    : shelf_(std::make_unique<Shelf>(std::move(files), version, grammar ? *grammar : Grammar::builtIn())) {}

Library::~Library() = default;

const Object* Library::find(std::string_view kind, std::string_view name, Diagnostics& diagnostics) {
    const std::lock_guard lock(shelf_->mutex);
    return shelf_->find(kind, name, diagnostics);
}

std::vector<std::string_view> Library::namesOf(std::string_view kind, std::string_view file) {
    const std::lock_guard lock(shelf_->mutex);
    return shelf_->namesOf(kind, file);
}

const Script* Library::import(std::string_view file) {
    const std::lock_guard lock(shelf_->mutex);
    return shelf_->import(file);
}

const Object* Library::findParent(std::string_view keyword, std::string_view name) {
    const std::lock_guard lock(shelf_->mutex);
    return shelf_->findParent(keyword, name);
}

}  // namespace ogrecook::script
