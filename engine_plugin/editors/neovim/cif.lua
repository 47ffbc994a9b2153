-- Starts `cif lsp` for the files of a world, in Neovim 0.11 or later. Copy it to ~/.config/nvim/plugin/.

local function is_manifest(name)
  return name == "world.ron" or vim.endswith(name, ".world.ron")
end

vim.lsp.config("cif", {
  cmd = { "cif", "lsp" },
  filetypes = { "ron" },
  init_options = { noteFormerNames = true },
  -- `root_markers` takes no patterns. Without a call of `on_dir`, a file outside any world is left alone.
  root_dir = function(buffer, on_dir)
    local root = vim.fs.root(buffer, is_manifest)
    if root then
      on_dir(root)
    end
  end,
  -- Neovim's own completion. Leave this out if a plugin does yours.
  on_attach = function(client, buffer)
    vim.bo[buffer].completeopt = "menuone,noselect,popup"
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
  end,
})
vim.lsp.enable("cif")

-- A colour for each role, borrowed from the colour scheme.
local groups = {
  "DiagnosticInfo", "DiagnosticWarn", "DiagnosticHint", "Constant", "Special", "PreProc", "Label", "Title",
}
for index, group in ipairs(groups) do
  vim.api.nvim_set_hl(0, "@lsp.mod.role" .. (index - 1) .. ".ron", { link = group, default = true })
end
