#pragma once

#include <map>
#include <memory>
#include <set>

#include "converters/cook/pack_options.h"
#include "formats/archive/resources.h"
#include "formats/pack/writer.h"

namespace ogrecook {

namespace script {
class Library;
}

// Who asks for something, and where.
struct Referrer {
    Place place;
    std::string who;  // "material 'Rock'"
};

// What every step of cooking one pack works with. Not for several threads at once.
class CookContext {
public:
    CookContext(const Resources& searchedResources, Diagnostics& sink, const PackOptions& chosenOptions);
    ~CookContext();

    // All scripts among the resources, listed on first use.
    script::Library& scripts();
    // Lets a script's definitions win over all others. Call it before scripts().
    void preferScript(const Resource& script) { preferredScript_ = script.file; }

    // Reports `ref/missing-KIND`, for the first few referrers of each name: an error, or a warning where that is
    // allowed. Either way the caller goes on with a placeholder, so that one run finds all that is missing.
    void reportMissing(std::string_view kind, std::string_view name, const Referrer& referrer, std::string hint = {});

    // The same for an object of the scripts, with the likeliest of those that there are.
    void reportMissingObject(std::string_view kind, std::string_view name, const Referrer& referrer);
    // Whether so few things are missing that looking for near names is worth its time.
    bool suggestsNames() const;

    pack::Writer writer;
    const Resources& resources;
    Diagnostics& diagnostics;
    const PackOptions options;

private:
    std::string preferredScript_;
    std::unique_ptr<script::Library> scripts_;
    std::map<std::string, std::set<std::string>> referrersOfMissing_;
};

}  // namespace ogrecook
