#include "project/file/recipe.h"

#include "converters/jobs/check.h"
#include "converters/jobs/convert_plan.h"
#include "converters/jobs/cook.h"

namespace ogrecook::project {
namespace {

// A build guards what it did not write by itself, so its jobs always have --force.

Recipe convertRecipe() {
    const auto options = std::make_shared<ConvertOptions>();
    options->force = true;
    Recipe recipe;
    addConvertOptions(recipe.options, *options);
    recipe.outputPath = [options](const std::string& input, const std::string& output) {
        return convertOutputPath(input, output, *options);
    };
    recipe.run = [options](Job& job, const std::string& input, const std::string& output) {
        runConvert(job, input, output, *options);
    };
    return recipe;
}

Recipe checkRecipe() {
    const auto options = std::make_shared<CheckOptions>();
    const auto paths = std::make_shared<std::vector<std::string>>();
    Recipe recipe;
    recipe.options.list("--paths", "PATH", *paths, "What to check (default: the resources)").path();
    addCheckOptions(recipe.options, *options);
    recipe.run = [options, paths](Job& job, const std::string& /*input*/, const std::string& /*output*/) {
        runCheck(job, *paths, *options);
    };
    return recipe;
}

Recipe cookRecipe() {
    const auto options = std::make_shared<CookOptions>();
    options->force = true;
    Recipe recipe;
    addCookOptions(recipe.options, *options);
    recipe.outputPath = [](const std::string& input, const std::string& output) {
        return cookOutputPath(input, output);
    };
    recipe.run = [options](Job& job, const std::string& input, const std::string& output) {
        runCook(job, input, output, *options);
    };
    return recipe;
}

}  // namespace

std::string_view toString(Phase phase) {
    return phase == Phase::Convert ? "convert" : phase == Phase::Check ? "check" : "cook";
}

Recipe makeRecipe(Phase phase) {
    return phase == Phase::Convert ? convertRecipe() : phase == Phase::Check ? checkRecipe() : cookRecipe();
}

}  // namespace ogrecook::project
