// The package types its runtime only under a name that Node's ES modules cannot import.
declare module "handlebars/runtime.js" {
  export { default } from "handlebars";
}
