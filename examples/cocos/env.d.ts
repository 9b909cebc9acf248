// The editor declares this module in each project. Outside it, the same constants have another name.
declare module "cc/env" {
  export * from "cc/editor/populate-internal-constants";
}
