export { PuppetView, type PuppetViewOptions } from "./pixi/puppet-view.ts";
