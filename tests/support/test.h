// Lets the test classes of one folder share a program, and tells them where things are.
#pragma once

#include <QFloat16> // without it, QCOMPARE on JSON trips over a type that Qt only declares
#include <QObject>
#include <QString>
#include <QTest>

#include <filesystem>
#include <functional>
#include <memory>

namespace tenon::test {

using Factory = std::function<std::unique_ptr<QObject>()>;

bool enrol(const std::filesystem::path& sourceFile, Factory make);

/// A file or folder of the checkout, such as "resources/examples".
std::filesystem::path projectPath(const std::filesystem::path& relative);

/// A built program, such as "tenon".
std::filesystem::path programPath(const std::filesystem::path& name);

} // namespace tenon::test

/// Ends a test file. `PROGRAM parser_test [function...]` then runs the class in parser_test.cpp.
#define TENON_TEST(Class)                                                                          \
    [[maybe_unused]] static const bool enrolled##Class =                                           \
        ::tenon::test::enrol(__FILE__, [] { return std::make_unique<Class>(); });
