#include "formats/script/library.h"

#include <algorithm>

#include "formats/script/normalise.h"
#include "formats/script/script.h"

namespace ogrecook::script {
namespace {

constexpr size_t kMaxImportDepth = 200;
// Searching the texts for a name is far quicker than parsing them, but not when it is done for name after name.
constexpr size_t kSearchesBeforeParsingAll = 24;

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
        for (const std::string& name : files_.names) scripts_.push_back(&fileNamed(name));
        loop_.importsLoop = true;
    }

    std::mutex mutex;

    const Object* find(std::string_view kind, std::string_view name, Diagnostics& diagnostics) {
        const auto definition = search(kind, name, [&](const Object& object) {
            return !object.isAbstract && object.isKnown() && object.rule->defines == kind;
        });
        if (!definition) return nullptr;
        const auto [entry, isNew] = prepared_.try_emplace(definition->object);
        Prepared& prepared = entry->second;
        if (isNew) prepare(*definition, prepared);
        for (const Finding& finding : prepared.findings) diagnostics.add(toDiagnostic(finding));
        return &prepared.object;
    }

    std::vector<std::string_view> namesOf(std::string_view kind, std::string_view fileName) {
        std::vector<std::string_view> names;
        for (File* file : scripts_) {
            if (!fileName.empty() && file->name != fileName) continue;
            for (const Object& object : scriptOf(*file).objects) {
                if (!object.isAbstract && object.isKnown() && object.rule->defines == kind)
                    names.push_back(object.name);
            }
        }
        return names;
    }

    const Script* import(std::string_view name) override {
        const std::string located = files_.locate(name);
        return located.empty() ? nullptr : &linked(fileNamed(located));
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
        std::string name;
        FileKind kind;
        size_t order;
        std::optional<Source> source;
        std::optional<Script> script;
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
        auto& file = filesByName_[name];
        if (file) return *file;
        file = std::make_unique<File>();
        file->name = name;
        file->kind = fileKindOf(name);
        file->order = filesByName_.size();
        return *file;
    }

    const Source& sourceOf(File& file) const {
        return file.source ? *file.source : file.source.emplace(file.name, files_.read(file.name));
    }

    Script& scriptOf(File& file) {
        if (file.script) return *file.script;
        Script& script = file.script.emplace(readScript(sourceOf(file), grammar_, version_));
        for (const Object& object : script.objects) definitions_[object.name].push_back({&object, &file});
        return script;
    }

    const Script& linked(File& file) {
        Script& script = scriptOf(file);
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
        if (++searches_ == kSearchesBeforeParsingAll) {
            for (File* file : scripts_) scriptOf(*file);
        }
        for (const bool usual : {true, false}) {
            const auto inTurn = [&](const File& file) { return (file.kind == usualFileKind(kind)) == usual; };
            for (size_t i = 0; i < scripts_.size() && searches_ < kSearchesBeforeParsingAll; ++i) {
                File& file = *scripts_[i];
                if (inTurn(file) && sourceOf(file).text().find(name) != std::string_view::npos) scriptOf(file);
            }
            const auto found = definitions_.find(name);
            if (found == definitions_.end()) continue;
            std::optional<Definition> first;
            for (const Definition& each : found->second) {
                const bool earlier = !first || each.file->order < first->file->order;
                if (earlier && inTurn(*each.file) && wanted(*each.object)) first = each;
            }
            if (first) return &linked(*first->file) == &loop_ ? std::nullopt : first;
        }
        return std::nullopt;
    }

    void prepare(const Definition& definition, Prepared& prepared) {
        const Script& script = *definition.file->script;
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
        expandVariables(prepared.object, script.variables, arena_, prepared.findings);
        normalise(prepared.object, grammar_, version_, arena_, prepared.findings);
        // The engine goes on after all of these.
        for (Finding& finding : prepared.findings) finding.severity = Severity::Warning;
    }

    ScriptFiles files_;
    EngineVersion version_;
    const Grammar& grammar_;
    std::unordered_map<std::string, std::unique_ptr<File>> filesByName_;
    std::vector<File*> scripts_;
    std::unordered_map<std::string_view, std::vector<Definition>> definitions_;
    std::unordered_map<const Object*, Prepared> prepared_;
    Arena arena_;
    Script loop_;
    size_t depth_ = 0;
    size_t searches_ = 0;
    bool allParsed_ = false;
};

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
