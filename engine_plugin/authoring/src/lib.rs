//! What tools for [`cif_core`] worlds share. It has no window and no command line, so `cif`, the
//! workbench and any other host can use it.
