#pragma once

// How C++ and the web page around it call each other. Only numbers and pointers cross; web/page has the other side.

/// Declares a function that the page supplies, as `name` among the imports of web/page/`module`.js.
///
/// Emscripten refuses an import whose own name it does not know, unless it is to pass over every missing symbol. So all
/// of these borrow one that it knows, and differ in the name of their module. web/page/program.js sorts that out.
#define BUTAI_FROM_PAGE(module, name) \
  extern "C" __attribute__((import_module(module "." name), import_name("emscripten_get_now")))

/// Defines a function that the page calls as `program.exports.name`. It must not throw.
#define BUTAI_FOR_PAGE(name) extern "C" __attribute__((used, export_name(name)))
