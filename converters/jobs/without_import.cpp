#include "converters/import/import.h"

namespace ogrecook {

void addImportOptions(OptionList& /*list*/, ImportOptions& /*options*/) {}
std::optional<SourceFormat> recogniseSource(std::string_view /*path*/, ByteSpan /*contents*/) { return {}; }
bool hasSourceExtension(std::string_view /*path*/) { return false; }
Model importModel(const ImportSource&, const ImportOptions&, Resources&, Job&) { failUsage("no importer is built"); }
Value describeSource(const ImportSource&, Resources&, Job&) { failUsage("no importer is built"); }

}  // namespace ogrecook
