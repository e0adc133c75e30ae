//! Rust's declarations, according to syn.

use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{ForeignItem, ImplItem, Item, TraitItem, Type};

struct Printer<'a> {
    lines: Vec<&'a str>,
}

impl Printer<'_> {
    fn emit(&self, status: &str, kind: &str, name: &dyn ToString, node: &dyn ToTokens) {
        let tokens: Vec<TokenTree> = node.to_token_stream().into_iter().collect();
        // A doc comment arrives as the two tokens `#` and `[doc = ...]`.
        let first = tokens.iter().step_by(2).find(|token| !self.is_comment(token));
        if let (Some(first), Some(last)) = (first, tokens.last()) {
            let (start, end) = (first.span().start().line, last.span().end().line);
            println!("{status} {kind} {start} {end} {}", name.to_string().replace('\n', " "));
        }
    }

    fn is_comment(&self, token: &TokenTree) -> bool {
        let at = token.span().start();
        self.lines[at.line - 1].chars().nth(at.column) == Some('/')
    }

    fn require(&self, kind: &str, name: &dyn ToString, node: &dyn ToTokens) {
        let status = if name.to_string() == "_" { "optional" } else { "required" };
        self.emit(status, kind, name, node);
    }

    /// For a macro call, and for syntax that syn passes through without parsing.
    fn opaque(&self, node: &dyn ToTokens) {
        self.emit("opaque", "macro", &"*", node);
    }
}

fn type_name(of: &Type) -> String {
    match of {
        Type::Path(it) => it.path.segments.last().unwrap().ident.to_string(),
        Type::Reference(it) => type_name(&it.elem),
        Type::Ptr(it) => type_name(&it.elem),
        Type::Paren(it) => type_name(&it.elem),
        Type::TraitObject(it) => it.bounds.iter().find_map(trait_name).unwrap_or_default(),
        other => other.to_token_stream().to_string(),
    }
}

fn trait_name(bound: &syn::TypeParamBound) -> Option<String> {
    match bound {
        syn::TypeParamBound::Trait(it) => Some(it.path.segments.last()?.ident.to_string()),
        syn::TypeParamBound::Lifetime(_) => None,
    }
}

impl<'ast> Visit<'ast> for Printer<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Const(it) => self.require("constant", &it.ident, item),
            Item::Enum(it) => self.require("enum", &it.ident, item),
            Item::Fn(it) => self.require("function", &it.sig.ident, item),
            Item::Impl(it) => self.require("impl", &type_name(&it.self_ty), item),
            Item::Macro(syn::ItemMacro { ident: Some(name), .. }) => {
                // The body is a template: what looks like an item there declares nothing.
                return self.require("macro", name, item);
            }
            Item::Macro2(it) => self.require("macro", &it.ident, item),
            Item::Mod(it) => self.require("module", &it.ident, item),
            Item::Static(it) => self.require("variable", &it.ident, item),
            Item::Struct(it) => self.require("struct", &it.ident, item),
            Item::Trait(it) => self.require("interface", &it.ident, item),
            Item::TraitAlias(it) => self.require("interface", &it.ident, item),
            Item::Type(it) => self.require("type", &it.ident, item),
            Item::Union(it) => self.require("struct", &it.ident, item),
            Item::Verbatim(_) => self.opaque(item),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        match item {
            ImplItem::Const(it) => self.require("constant", &it.ident, item),
            ImplItem::Method(it) => self.require("method", &it.sig.ident, item),
            ImplItem::Type(it) => self.require("type", &it.ident, item),
            _ => self.opaque(item),
        }
        visit::visit_impl_item(self, item);
    }

    fn visit_trait_item(&mut self, item: &'ast TraitItem) {
        match item {
            TraitItem::Const(it) => self.require("constant", &it.ident, item),
            TraitItem::Method(it) => self.require("method", &it.sig.ident, item),
            TraitItem::Type(it) => self.require("type", &it.ident, item),
            _ => self.opaque(item),
        }
        visit::visit_trait_item(self, item);
    }

    fn visit_foreign_item(&mut self, item: &'ast ForeignItem) {
        match item {
            ForeignItem::Fn(it) => self.require("function", &it.sig.ident, item),
            ForeignItem::Static(it) => self.require("variable", &it.ident, item),
            ForeignItem::Type(it) => self.require("type", &it.ident, item),
            _ => self.opaque(item),
        }
    }

    fn visit_variant(&mut self, variant: &'ast syn::Variant) {
        self.require("variant", &variant.ident, variant);
        visit::visit_variant(self, variant);
    }

    fn visit_field(&mut self, field: &'ast syn::Field) {
        if let Some(name) = &field.ident {
            self.require("field", name, field);
        }
        visit::visit_field(self, field);
    }

    fn visit_expr(&mut self, expression: &'ast syn::Expr) {
        if let syn::Expr::Verbatim(_) = expression {
            self.opaque(expression);
        }
        visit::visit_expr(self, expression);
    }

    fn visit_macro(&mut self, call: &'ast syn::Macro) {
        self.opaque(call);
    }
}

fn print_file(path: String) -> Option<()> {
    let text = std::fs::read_to_string(path).ok()?;
    let file = syn::parse_file(&text).ok()?;
    Printer { lines: text.split('\n').collect() }.visit_file(&file);
    Some(())
}

fn main() {
    for path in std::io::stdin().lines().map(Result::unwrap) {
        println!("file {path}");
        // proc-macro2 keeps every file's line table until its thread ends.
        let thread = std::thread::Builder::new().stack_size(256 << 20);
        if thread.spawn(|| print_file(path)).unwrap().join().unwrap().is_none() {
            println!("rejected");
        }
    }
}
