#include <doctest/doctest.h>

#include <algorithm>

#include "text/strings.hpp"
#include "toolchain/projects/recipe.hpp"

namespace grader {
namespace {

BuildRecipe first_recipe(const std::string& kind, const Files& files, const std::string& entry,
                         const std::string& version = "99.0") {
    return recipes_for(kind, plain_recipe(files, entry, SourceSet(), false), {entry, version})
        .at(0);
}

std::string settings_of(const CompileUnit& unit) {
    return join(unit.settings, " ");
}

TEST_CASE("a Go module keeps the loop variables of the version that it names") {
    const auto language = [](const std::string& stated, const std::string& installed) {
        const Files files{{"go.mod", "module a\r\ngo " + stated + "\r\n"}, {"main.go", ""}};
        return settings_of(first_recipe("go", files, "main.go", installed).program);
    };
    CHECK(language("1.21.3", "1.24.1") == "-lang=go1.21");
    CHECK(language("1.9", "1.24.1") == "-lang=go1.21");
    CHECK(language("1.22", "1.24.1") == "-lang=go1.24");
    CHECK(language("1.22", "1.19.8") == "-lang=go1.19");
}

TEST_CASE("a manifest that cannot be followed is named, and the files are built without it") {
    std::string doubling = "<Project><PropertyGroup><A>x</A>";
    for (int line = 0; line < 64; ++line) doubling += "<A>$(A)$(A)</A>";
    std::string deep_key;
    for (int part = 0; part < 50'000; ++part) deep_key += "a.";
    const std::vector<std::tuple<std::string, std::string, std::string>> faults{
        {"go", "go.mod", "module ../../outside"},
        {"cargo", "Cargo.toml", "[package"},
        {"cargo", "Cargo.toml", deep_key + "a = 1"},
        {"cargo", "Cargo.toml", "[package]\nname = \"a\"\nversion = \"\\u0000\""},
        {"dotnet", "a.csproj", doubling + "</PropertyGroup></Project>"},
        {"dotnet", "a.csproj", "<Project"},
        {"cabal", "package.yaml", "library: [a"},
        {"cabal", "package.yaml", "a text"}};
    for (const auto& [kind, name, text] : faults) {
        const BuildRecipe recipe = first_recipe(kind, {{name, text}, {"main", ""}}, "main");
        const std::string start = text.substr(0, 50);
        CHECK_MESSAGE(recipe.remark.starts_with("it was built without its manifest"), start);
    }
}

TEST_CASE("packages that use each other are each built once") {
    const auto manifest = [](const std::string& name, const std::string& other) {
        return "package.name = '" + name + "'\ndependencies." + other + ".path = '../" + other +
               "'";
    };
    const BuildRecipe recipe = first_recipe("cargo",
                                            {{"a/Cargo.toml", manifest("a", "b")},
                                             {"a/src/main.rs", ""},
                                             {"b/Cargo.toml", manifest("b", "a")}},
                                            "a/src/main.rs");
    CHECK(recipe.libraries.size() == 2);
}

TEST_CASE("an older C# project lists its files, and only its configuration Release counts") {
    const std::string project = R"(<Project ToolsVersion="15.0">
      <PropertyGroup Condition=" '$(Configuration)|$(Platform)' == 'Release|AnyCPU' ">
        <DefineConstants>FAST</DefineConstants></PropertyGroup>
      <PropertyGroup Condition=" '$(Configuration)|$(Platform)' == 'Debug|AnyCPU' ">
        <DefineConstants>SLOW</DefineConstants></PropertyGroup>
      <ItemGroup><Compile Include="logic\*.cs" Exclude="logic\Old.cs" /></ItemGroup></Project>)";
    const BuildRecipe recipe = first_recipe("dotnet",
                                            {{"App/App.csproj", project},
                                             {"App/Main.cs", ""},
                                             {"App/Draft.cs", ""},
                                             {"App/Logic/Calc.cs", ""},
                                             {"App/Logic/Old.cs", ""},
                                             {"App/Logic/Deep/Other.cs", ""}},
                                            "App/Main.cs");
    CHECK(recipe.program.source_lists.at(0) == Words{"./App/Logic/Calc.cs", "./App/Main.cs"});
    CHECK(contains(settings_of(recipe.program), "-define:FAST;RELEASE"));
}

TEST_CASE("a project's StartupObject counts only if the entry declares it") {
    const auto starts_it = [](const std::string& entry) {
        const std::string project =
            "<Project><PropertyGroup><StartupObject>Lab.Mine</StartupObject></PropertyGroup>"
            "</Project>";
        const Files files{{"a.csproj", project}, {"Main.cs", entry}};
        return contains(settings_of(first_recipe("dotnet", files, "Main.cs").program), "-main:");
    };
    CHECK(starts_it("namespace Lab { class Mine {} }"));
    CHECK_FALSE(starts_it("class Driver {} // class Mine"));
}

TEST_CASE("no file of a build may also be a folder") {
    CHECK(unwritable_path({{"a", ""}, {"a.b", ""}, {"a/b", ""}}) == "a");
    CHECK_FALSE(unwritable_path({{"a.b", ""}, {"a/b", ""}}));
}

}  // namespace
}  // namespace grader
