// A user's program that draws in 3D and reads no model file.

#include <butai/butai.hpp>

int main() {
  butai::App app({.title = "Shapes"});
  app.stage().add<butai::Layer3D>()->add<butai::Model>(butai::model::box());
  return app.run();
}
