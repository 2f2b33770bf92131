"""Rules that convert, cook, check and verify OGRE assets."""

ConvertedInfo = provider(
    doc = "What ogrecook_convert made.",
    fields = {"main": "The path of the main output, inside the folder that is the target's file."},
)

def _common_attributes(configuration):
    return {
        "resources": attr.label_list(allow_files = True, doc = "Files, archives and converted models referred to."),
        "options": attr.string_list(doc = "Further options of the command."),
        "_ogrecook": attr.label(default = "@ogrecook//:ogrecook", allow_single_file = True, cfg = configuration),
    }

def _search_path(file, path):
    is_whole = file.is_directory or file.extension.lower() in ("zip", "pk3")
    return path if is_whole else path.rpartition("/")[0] or "."

def _include_options(files, in_runfiles):
    # Folders are searched whole; the sandbox sees to it that they hold declared files only.
    paths = {_search_path(file, file.short_path if in_runfiles else file.path): None for file in files}
    return ["--include=" + path for path in paths]

def _run(ctx, command, output, output_path):
    source = ctx.attr.src[ConvertedInfo].main if ConvertedInfo in ctx.attr.src else ctx.file.src.path
    includes = _include_options(ctx.files.resources, in_runfiles = False)
    ctx.actions.run(
        executable = ctx.file._ogrecook,
        arguments = [command, source, "-o", output_path] + includes + ctx.attr.options,
        inputs = [ctx.file.src] + ctx.files.resources,
        outputs = [output],
        mnemonic = "Ogrecook" + command.capitalize(),
        progress_message = "ogrecook {} {}".format(command, ctx.label),
    )

def _convert(ctx):
    # A folder, since only the model knows whether a skeleton, materials and textures come with the mesh.
    folder = ctx.actions.declare_directory(ctx.label.name)
    main = folder.path + "/" + (ctx.attr.main or ctx.label.name + ".mesh")
    _run(ctx, "convert", folder, main)
    return [DefaultInfo(files = depset([folder])), ConvertedInfo(main = main)]

ogrecook_convert = rule(
    doc = "Converts a model into the folder NAME.",
    implementation = _convert,
    attrs = dict(
        _common_attributes("exec"),
        src = attr.label(allow_single_file = True, mandatory = True),
        main = attr.string(doc = "The main output's file name, which gives its type (default: NAME.mesh)."),
    ),
)

def _cook(ctx):
    pack = ctx.actions.declare_file(ctx.label.name + ".pack")
    _run(ctx, "cook", pack, pack.path)
    return [DefaultInfo(files = depset([pack]))]

ogrecook_cook = rule(
    doc = "Cooks a file, or an ogrecook_convert target, into NAME.pack.",
    implementation = _cook,
    attrs = dict(_common_attributes("exec"), src = attr.label(allow_single_file = True, mandatory = True)),
)

def _command_line(ctx, arguments):
    words = [ctx.file._ogrecook.short_path] + arguments + ctx.attr.options
    return " ".join(["'" + word.replace("'", "'\\''") + "'" for word in words])

def _test(ctx, script, files):
    launcher = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(launcher, "#!/bin/sh\n" + script, is_executable = True)
    runfiles = ctx.runfiles(files + ctx.files.resources + [ctx.file._ogrecook])
    return [DefaultInfo(executable = launcher, runfiles = runfiles)]

def _check_test(ctx):
    includes = _include_options(ctx.files.resources, in_runfiles = True)
    command = _command_line(ctx, ["check"] + [file.short_path for file in ctx.files.srcs] + includes)
    return _test(ctx, "exec " + command + "\n", ctx.files.srcs)

ogrecook_check_test = rule(
    doc = "Checks scripts, meshes, skeletons and images.",
    implementation = _check_test,
    attrs = dict(_common_attributes("target"), srcs = attr.label_list(allow_files = True, allow_empty = False)),
    test = True,
)

_VERIFY_SCRIPT = """report=$TEST_UNDECLARED_OUTPUTS_DIR
[ -z "$TEST_SHARD_STATUS_FILE" ] || touch "$TEST_SHARD_STATUS_FILE"
%s --report "$report" --shard $((${TEST_SHARD_INDEX:-0} + 1))/${TEST_TOTAL_SHARDS:-1}
status=$?
cp "$report/junit.xml" "$XML_OUTPUT_FILE"
exit $status
"""

def _verify_test(ctx):
    command = _command_line(ctx, ["verify", ctx.file.project.short_path])
    return _test(ctx, _VERIFY_SCRIPT % command, [ctx.file.project])

ogrecook_verify_test = rule(
    doc = "Runs a project file's golden cases. Its packs and golden images are the resources.",
    implementation = _verify_test,
    attrs = dict(_common_attributes("target"), project = attr.label(allow_single_file = [".toml"], mandatory = True)),
    test = True,
)
